/** The input panel: the text box, examples, file upload, random generation, errors and Solve. */
import { computed, effect } from "@preact/signals";
import { render } from "preact";
import { InputError } from "../../../backend/rpc";
import { focusPlayer, focusPlayerOnSelection } from "../../../components/focus";
import { connectTextBox } from "../../../components/text-box";
import { TextMenu } from "../../../components/text-menu";
import { config } from "../../../platform/config";
import type { Content } from "../../../platform/content";
import { connectFileInput, getElement, setTextOrHide } from "../../../platform/dom";
import { formatError, t } from "../../../platform/i18n";
import { findLinkFragment, LinkError } from "../../../platform/links";
import { normalizeNewlines } from "../../../platform/text";
import type { PageContext } from "../context";
import { CUSTOM_LEVEL } from "../state/games";
import { Gutter } from "./gutter";
import { scrollToAnswer } from "./scrolling";

export function connectInputPanel(context: PageContext): void {
  const { store, backend, rewriter } = context;
  const hasInitialText = getElement<HTMLTextAreaElement>("input").value !== "";
  const textarea = connectTextBox(store, "input", "input");
  if (hasInitialText) solveInput(context);
  connectLessonAndError(context, textarea);

  getElement("solve").addEventListener("click", () => {
    solveInput(context);
    focusPlayer();
  });
  getElement<HTMLFormElement>("random").addEventListener("submit", async (event) => {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    const parameters = {
      shape: `${form.get("shape")}`,
      size: Math.trunc(Number(form.get("size"))),
    };
    focusPlayer();
    await rewriter.rewriteInput("page", () => backend.call("generate", { ...parameters, seed }));
    scrollToAnswer(context);
  });
  const elements = { button: getElement("open-input"), dropZone: document.body };
  connectFileInput({ ...elements, picker: getElement("input-file") }, (file) =>
    openInputFile(context, file),
  );

  const menuContainer = getElement("input-menu");
  focusPlayerOnSelection(menuContainer);
  render(
    <TextMenu
      id="examples"
      store={store}
      box="input"
      currentContent={store.selectValue((page) => page.input)}
      label={t("page.examples.choose")}
      examples={config.examples}
      onSelect={(content) => solveInput(context, content)}
    />,
    menuContainer,
  );
}

/** Solves `input`, or opens it if its text is a permalink. */
export function solveInput(context: PageContext, input: Content = context.store.page.input): void {
  const { store, results } = context;
  const fragment = findLinkFragment(input.text);
  if (fragment) return void store.openLink(fragment);
  store.solveInput(input);
  results.retryFailed();
  scrollToAnswer(context);
}

async function openInputFile(context: PageContext, file: File): Promise<void> {
  const { inputChars: limit, linkBytes } = config.limits;
  const text = normalizeNewlines(await file.slice(0, 2 * linkBytes).text());
  if (text.length > limit && !findLinkFragment(text)) {
    context.store.setInputError(new Error(t("page.input.too_large", { name: file.name, limit })));
  } else {
    solveInput(context, { text, origin: "fresh", name: file.name });
    focusPlayer();
  }
}

function connectLessonAndError(
  { store, results }: PageContext,
  textarea: HTMLTextAreaElement,
): void {
  const gutter = new Gutter(textarea);
  const text = store.selectValue((page) => page.input.text);
  effect(() => {
    setTextOrHide(
      getElement("lesson"),
      config.examples.find((example) => example.text === text.value)?.lesson,
    );
    gutter.scheduleRender();
  });
  const notice = getElement("error");
  const isInputHidden = store.selectValue(
    ({ tab, level }) => tab === "play" && level !== CUSTOM_LEVEL,
  );
  const currentError = computed(() => store.inputError ?? results.error);
  effect(() => {
    const error = currentError.value;
    setTextOrHide(notice, error ? formatError(error) : undefined);
    // A link error applies to the whole page, and on most tabs the input is hidden or below the
    // fold.
    const isBanner =
      error instanceof LinkError || (error === store.inputError && isInputHidden.value);
    const anchor = isBanner ? getElement("not-stored") : (textarea.parentElement as HTMLElement);
    if (anchor.nextElementSibling !== notice) anchor.after(notice);
    if (error && isBanner) notice.scrollIntoView({ block: "nearest" });
    textarea.ariaInvalid = error instanceof InputError ? "true" : null;
    gutter.highlightLine(error instanceof InputError ? error.line : null);
  });
}
