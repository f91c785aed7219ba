/** An inline script in the page's head. It runs before the modules, even if they cannot load. */
import { spawnWorker } from "./spawn";

function reportScriptFailure(): void {
  const notice = document.getElementById("no-scripts");
  if (!notice) return;
  if (location.protocol === "file:") notice.textContent = notice.dataset.onFile ?? "";
  notice.classList.add("certain");
}

// The class is set before the first paint, so that an iframe never shows the full page.
if (new URLSearchParams(location.search).has("embed"))
  document.documentElement.classList.add("embedded");

// By the load event, the page's module has either removed the notice or failed.
addEventListener("load", reportScriptFailure);

if (location.protocol !== "file:") {
  window.earlyBackendWorker = spawnWorker(document.currentScript?.dataset.worker ?? "");
}
