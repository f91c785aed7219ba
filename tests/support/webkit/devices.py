"""Real key presses and clicks, which the page treats as user gestures."""

import re

from selenium.webdriver import ActionChains, Keys

KEYS = {"Enter": Keys.RETURN, "ControlOrMeta": Keys.CONTROL}


class Keyboard:
    def __init__(self, page):
        self.page = page

    def press(self, chord):
        keys = [_get_selenium_key(name) for name in chord.split("+")]
        actions = ActionChains(self.page.driver)
        for key in keys:
            actions.key_down(key)
        for key in reversed(keys):
            actions.key_up(key)
        actions.perform()

    def type(self, text):
        ActionChains(self.page.driver).send_keys(text.replace("\n", Keys.RETURN)).perform()


class Mouse:
    def __init__(self, page):
        self.page = page

    def click(self, x, y):
        self._perform_actions(lambda pointer: pointer.move_to_location(x, y).click())

    def move(self, x, y):
        self._perform_actions(lambda pointer: pointer.move_to_location(x, y))

    def down(self):
        self._perform_actions(lambda pointer: pointer.pointer_down())

    def up(self):
        self._perform_actions(lambda pointer: pointer.pointer_up())

    def _perform_actions(self, add_actions):
        actions = ActionChains(self.page.driver, duration=0)
        add_actions(actions.w3c_actions.pointer_action)
        actions.perform()


def _get_selenium_key(name):
    """Playwright's `PageDown` is Selenium's `PAGE_DOWN`."""
    if len(name) == 1:
        return name
    return KEYS.get(name) or getattr(Keys, re.sub("(?<=[a-z])(?=[A-Z])", "_", name).upper())
