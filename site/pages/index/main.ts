/** The index's entry point. It prefetches the Python runtime while the user chooses a puzzle. */
import "../../platform/styles/theme.css";
import "../../platform/styles/base.css";
import "../../platform/styles/index.css";
import { prefetchSite } from "../../platform/offline/prefetch";

void prefetchSite();
