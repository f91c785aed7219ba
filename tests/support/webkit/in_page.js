/** The half of locator.py that runs in the page. Roles and accessible names come from axe-core. */
// biome-ignore lint/correctness/noUnusedVariables: locator.py appends the code that uses it.
const helpers = (() => {
  const matchesText = (pattern, text) =>
    new RegExp(...pattern).test(text.replace(/\s+/g, " ").trim());
  const queryWithin = (roots, selector) => [
    ...new Set(roots.flatMap((root) => [...root.querySelectorAll(selector)])),
  ];
  const isUsable = (element) => isVisible(element) && !element.matches(":disabled");

  const steps = {
    css: queryWithin,
    nth: (found, index) => found.slice(index).slice(0, 1),
    text: (found, pattern) => found.filter((element) => matchesText(pattern, element.textContent)),
    innermost: (found, pattern) =>
      steps
        .text(queryWithin(found, "body :not(script, style)"), pattern)
        .filter((element) => !steps.text([...element.children], pattern).length),
    label: (found, pattern) =>
      queryWithin(found, "*").filter((element) =>
        getLabels(element).some((it) => matchesText(pattern, it)),
      ),
    role: (found, role, name) =>
      withAxe(({ aria, dom, text }) =>
        queryWithin(found, "*").filter(
          (element) =>
            aria.getRole(element) === role &&
            dom.isVisibleToScreenReaders(element) &&
            matchesText(name, text.accessibleText(element)),
        ),
      ),
  };

  function findElements(path) {
    return path.reduce((found, [step, ...given]) => steps[step](found, ...given), [document]);
  }

  function getLabels(element) {
    const label = element.getAttribute("aria-label");
    return label ? [label] : [...(element.labels ?? [])].map((it) => it.textContent);
  }

  function withAxe(read) {
    axe.setup();
    try {
      return read(axe.commons);
    } finally {
      axe.teardown();
    }
  }

  function getAccessibleName(element) {
    return withAxe(({ text }) => text.accessibleText(element));
  }

  function getBoundingBox(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x, y, width, height };
  }

  function isVisible(element) {
    const { width, height } = getBoundingBox(element);
    return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true });
  }

  function isInViewport(element) {
    return new Promise((resolve) => {
      new IntersectionObserver(([entry], observer) => {
        observer.disconnect();
        resolve(entry.intersectionRatio > 0);
      }).observe(element);
    });
  }

  /** Returns the centre of `element`, or null while it is moving or covered. */
  async function getClickPoint(element) {
    if (!isUsable(element)) return null;
    const getCentre = () => {
      const { x, y, width, height } = getBoundingBox(element);
      return [Math.round(x + width / 2), Math.round(y + height / 2)];
    };
    const isHit = () => element.contains(document.elementFromPoint(...getCentre()));
    if (!isHit()) element.scrollIntoView({ block: "center", behavior: "instant" });
    const before = getCentre();
    await new Promise(requestAnimationFrame);
    if (!isHit() || String(getCentre()) !== String(before)) return null;
    guardClick(element);
    return before;
  }

  /** Cancels the next click if a layout shift makes it miss `element`, so that it can be retried. */
  function guardClick(element) {
    window.clickGuard = new AbortController();
    const { signal } = window.clickGuard;
    const inspectEvent = (event) => {
      if (event.type === "pointerdown") window.clickMissed = !element.contains(event.target);
      if (!window.clickMissed) return;
      event.preventDefault();
      event.stopImmediatePropagation();
    };
    for (const type of ["pointerdown", "pointerup", "click"]) {
      addEventListener(type, inspectEvent, { capture: true, signal });
    }
  }

  function fillText(element, text) {
    if (!isUsable(element) || element.readOnly) return null;
    element.focus();
    if (element.type === "range") return setValue(element, text);
    if (element.isContentEditable) getSelection().selectAllChildren(element);
    else element.select();
    return document.execCommand(text ? "insertText" : "delete", false, text);
  }

  function selectOption(menu, expected) {
    const option = [...menu.options].find(({ value, label }) => [value, label].includes(expected));
    return option && isUsable(menu) ? setValue(menu, option.value) : null;
  }

  function setValue(control, value) {
    control.value = value;
    for (const type of ["input", "change"]) {
      control.dispatchEvent(new Event(type, { bubbles: true }));
    }
    return true;
  }

  return {
    findElements,
    getAccessibleName,
    getBoundingBox,
    isVisible,
    isInViewport,
    getClickPoint,
    fillText,
    selectOption,
  };
})();
