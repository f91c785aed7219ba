/** The entry point of a statement's own page. */
import "../../platform/styles/theme.css";
import "../../platform/styles/base.css";
import "../../platform/styles/prose.css";
import { prefetchSite } from "../../platform/offline/prefetch";

document.getElementById("print")?.addEventListener("click", () => print());
void prefetchSite();
