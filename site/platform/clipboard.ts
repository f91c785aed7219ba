/** Writes text, or a promise of text, to the clipboard. */

const MIME_TYPE = "text/plain";

/**
 * Resolves to whether `text` was copied. Call it synchronously in the click handler: WebKit rejects
 * a write after an `await`, but lets a started write wait for its content.
 */
export async function copyToClipboard(text: string | Promise<string>): Promise<boolean> {
  const pendingText = Promise.resolve(text);
  const content = pendingText.then((resolvedText) => new Blob([resolvedText], { type: MIME_TYPE }));
  content.catch(() => {}); // Avoids an unhandled rejection if the browser denies the write.
  try {
    const pendingWrite = navigator.clipboard.write([new ClipboardItem({ [MIME_TYPE]: content })]);
    await Promise.all([content, pendingWrite]);
    return true;
  } catch {
    return pendingText.then(copyWithCommand, () => false);
  }
}

/**
 * Works where the Clipboard API does not: on plain HTTP, and in a cross-origin iframe that lacks
 * `allow="clipboard-write"`.
 */
function copyWithCommand(text: string): boolean {
  let isCopied = false;
  const setClipboardText = (event: ClipboardEvent) => {
    event.clipboardData?.setData(MIME_TYPE, text);
    event.preventDefault();
    isCopied = true;
  };
  document.addEventListener("copy", setClipboardText);
  document.execCommand("copy");
  document.removeEventListener("copy", setClipboardText);
  return isCopied;
}
