import sys


def main() -> None:
    tokens = iter(sys.stdin.read().split())
    n = int(next(tokens))
    # Who last took each card, such as "3C".
    holder: dict[str, str] = {}
    for number in range(1, n + 1):
        x, verb = next(tokens), next(tokens)
        if verb == "Q":
            next(tokens)  # The set that x lays down.
            continue
        y, card, reply = next(tokens), next(tokens), next(tokens)
        # This catches only the plainest lie:
        # denying a card that everyone saw you take.
        if reply == "no" and holder.get(card) == y:
            print("no")
            print(number)
            return
        if reply == "yes":
            holder[card] = x
    print("yes")


if __name__ == "__main__":
    main()
