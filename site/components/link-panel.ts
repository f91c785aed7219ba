/** The Share panel: builds the permalink, copies it, and updates it when the page changes. */
import { effect, signal } from "@preact/signals";
import { copyToClipboard } from "../platform/clipboard";
import { config } from "../platform/config";
import { downloadFile, getElement, setTextOrHide } from "../platform/dom";
import { t } from "../platform/i18n";
import { encodeLink, type LinkPayload } from "../platform/links";

/** Dragging the step slider changes the link on every frame, so its updates are debounced. */
const DEBOUNCE_MS = 150;

/**
 * `getWarning` returns a warning to show before the link is copied. Returns the Share button's
 * handler.
 */
export function connectLinkPanel(
  getPayload: () => LinkPayload | Promise<LinkPayload>,
  getWarning: () => string | undefined = () => undefined,
  onLink: (link: string) => void = () => {},
): () => void {
  const field = getElement<HTMLInputElement>("link");
  const status = getElement("share-status");
  const isOpen = signal(false);
  let latestLink: Promise<string> | undefined;

  /** Rejects if the page is too large for a link. */
  function buildLink(): Promise<string> {
    const pendingFragment = Promise.resolve(getPayload()).then((payload) =>
      encodeLink(payload, config),
    );
    const pendingLink = pendingFragment.then(
      (fragment) => location.origin + location.pathname + fragment,
    );
    latestLink = pendingLink;
    const showIfLatest = (link: string) => latestLink === pendingLink && showLink(link);
    pendingLink.then(showIfLatest, () => showIfLatest(""));
    return pendingLink;
  }

  function showLink(link: string): void {
    if (link !== field.value || !link) status.textContent = link ? "" : t("page.share.too_large");
    field.value = link;
    onLink(link);
    const sizes = { length: link.length, safe: config.limits.chatChars };
    getElement("long-link").hidden = sizes.length <= sizes.safe;
    getElement("long-link-text").textContent = t("page.share.long", sizes);
  }

  /** Safari allows a clipboard write only during the click, so the clipboard receives a promise. */
  async function copyLink(): Promise<void> {
    const pendingLink = buildLink();
    const isCopied = await copyToClipboard(pendingLink);
    const link = await pendingLink.catch(() => "");
    await latestLink?.catch(() => {}); // The debounced rebuild may have superseded `pendingLink`.
    if (!link || link !== field.value) return;
    status.textContent = t(isCopied ? "page.copied" : "page.not_copied");
    if (!isCopied) field.focus();
  }

  /** Copies the link at once, unless there is a warning that the user should read first. */
  function openPanel(): void {
    field.value = "";
    isOpen.value = true;
    void (getWarning() ? buildLink().catch(() => {}) : copyLink());
  }

  getElement("share").addEventListener("click", openPanel);
  getElement("copy-link").addEventListener("click", copyLink);
  field.addEventListener("focus", () => field.select());
  getElement("save-link").addEventListener("click", async () => {
    const link = await buildLink().catch(() => "");
    if (link) downloadFile(`${config.puzzle}.puzzlepad.txt`, `${link}\n`);
  });
  getElement("close-share").addEventListener("click", () => {
    isOpen.value = false;
    getElement("share").focus();
  });

  effect(() => {
    getElement("share-panel").hidden = !isOpen.value;
    if (!isOpen.value) return;
    setTextOrHide(getElement("share-caveat"), getWarning());
    // Subscribes this effect to the signals that the link depends on.
    Promise.resolve(getPayload()).catch(() => {});
    const timer = setTimeout(() => buildLink().catch(() => {}), DEBOUNCE_MS);
    return () => clearTimeout(timer);
  });
  return openPanel;
}
