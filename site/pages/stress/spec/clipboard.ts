/** Takes a statement from the HTML that a browser puts on the clipboard. */

/** A code editor's copy has none of these, and its plain text is the statement's source. */
const DOCUMENT_ELEMENTS = "p, li, table, h1, h2, h3, h4, sup, sub, math";
const TEXTLESS_ELEMENTS = "style, link, meta, svg";
/** The statement's parser recognizes formulas and samples by these. */
const RETAINED_ATTRIBUTES = new Set(["class", "type", "encoding", "alt"]);

/**
 * Returns `html` without the inline styles that a browser adds to each element, or an empty string
 * if it is not from a document. DOMParser runs no script and loads no resource.
 */
export function readClipboardMarkup(html: string): string {
  const { body } = new DOMParser().parseFromString(html, "text/html");
  if (!body.querySelector(DOCUMENT_ELEMENTS)) return "";
  for (const element of body.querySelectorAll(TEXTLESS_ELEMENTS)) element.remove();
  for (const element of body.querySelectorAll("*")) {
    for (const name of element.getAttributeNames()) {
      if (!RETAINED_ATTRIBUTES.has(name)) element.removeAttribute(name);
    }
  }
  return body.innerHTML.trim();
}
