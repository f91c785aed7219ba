"""JavaScript that inspects the service worker and its caches from a page, or configures them."""

IS_CONTROLLED = "() => navigator.serviceWorker.controller"
IS_INSTALLING = "async () => (await navigator.serviceWorker.getRegistration())?.installing"
IS_WAITING = "async () => !!(await navigator.serviceWorker.getRegistration()).waiting"
IS_SETTLED = """async () => {
  const { installing, waiting, active } = await navigator.serviceWorker.getRegistration();
  return !installing && !waiting && active.state === "activated";
}"""
LIST_CACHED_URLS = """async () => {
  const names = (await caches.keys()).filter((name) => !name.includes("snapshot"));
  const keys = await Promise.all(names.map(async (name) => (await caches.open(name)).keys()));
  return keys.flat().map(({ url }) => url.split("?")[0]);
}"""
ENABLE_SAVE_DATA = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
