"""A correct solution, split into methods. Each wrong program overrides one of them."""

COMPASS = "DEWQAZXC"


class BaseSolution:
    def solve(self, text):
        numbers = [int(token) for token in text.split()[1:]]
        heroes = list(zip(numbers[::2], numbers[1::2], strict=True))
        return "".join(orders + "\n" for orders in self.plan_routes(heroes))

    def plan_routes(self, heroes):
        nearest_first = sorted(heroes, key=self.get_ring)
        arrivals = dict(
            zip(
                nearest_first,
                self.schedule_arrivals([self.get_ring(cell) for cell in nearest_first]),
                strict=True,
            )
        )
        return [self.plan_route(x, y, arrivals[x, y] - self.get_ring((x, y))) for x, y in heroes]

    def get_ring(self, cell):
        return max(abs(cell[0]), abs(cell[1]))

    def schedule_arrivals(self, rings):
        tick = 0
        return [tick := max(ring, tick + 1) for ring in rings]

    def plan_route(self, x, y, spare):
        shift = 0
        while not self.is_east(x, y):
            x, y, shift = y, -x, shift + 2
        rotation = str.maketrans(COMPASS, COMPASS[shift:] + COMPASS[:shift])
        return self.plan_east_route(x, y, spare).translate(rotation)

    def is_east(self, x, y):
        return -x < y <= x

    def plan_east_route(self, x, y, spare):
        if spare == 0:
            return self.plan_direct_route(x, y)
        outward_moves, odd = divmod(spare, 2)
        return (
            "D" * outward_moves
            + "ZX"[odd]
            + self.plan_direct_route(x + outward_moves - 1 + odd, y - 1)
        )

    def plan_direct_route(self, x, y):
        return "A" * (x - abs(y)) + "QZ"[y > 0] * abs(y)
