/** The site's layers. A directory imports only those before it in LAYERS. */
const LAYERS = ["platform", "backend", "execution", "components", "pages", "puzzles"];

const layerRules = LAYERS.slice(0, -1).map((layer, index) => ({
  name: `${layer}-imports-only-lower-layers`,
  severity: "error",
  from: { path: `^site/${layer}/` },
  to: { path: `^site/(${LAYERS.slice(index + 1).join("|")})/` },
}));

export default {
  forbidden: [
    ...layerRules,
    { name: "no-cycles", severity: "error", from: {}, to: { circular: true } },
    {
      name: "pages-and-puzzles-are-independent",
      severity: "error",
      from: { path: "^site/(pages|puzzles)/([^/]+)/" },
      to: { path: "^site/$1/", pathNot: "^site/$1/$2/" },
    },
    // An import that does not resolve would escape the other rules.
    { name: "no-unresolved", severity: "error", from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: {
      extensions: [".ts", ".tsx", ".js"],
      exportsFields: ["exports"],
      conditionNames: ["import", "browser", "default"],
    },
  },
};
