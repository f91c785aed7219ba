/** Shows the backend worker's loading progress, or the cause of its failure. */
import { getElement } from "../platform/dom";
import { t } from "../platform/i18n";
import type { LoadingState } from "./client";

export function renderLoadingState(state: LoadingState): void {
  const bar = getElement<HTMLProgressElement>("loading-bar");
  if (state.phase === "downloading") bar.value = state.fraction;
  if (document.body.dataset.python === state.phase) return;
  document.body.dataset.python = state.phase;
  getElement("loading").hidden = state.phase === "ready" || state.phase === "failed";
  getElement("loading-text").textContent = t(
    state.phase === "downloading" ? "load.downloading" : "load.starting",
  );
  getElement("load-failure").hidden = state.phase !== "failed";
  if (state.phase === "failed") getElement("load-cause").textContent = state.cause;
}
