"""Drives the "My set-up" sheet."""

import zipfile


def open_setup(ui):
    if "/stress/" in ui.page.url:
        ui.page.locator("#more").click()
    ui.page.locator("#open-setup").click()
    return ui.page.locator("#setup")


def close_setup(ui):
    ui.page.locator("#setup").get_by_role("button", name="Close").click()
    ui.wait_until("() => !history.state?.sheet")


def write_wheel(directory, module_source):
    wheel = directory / "oracle-1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as files:
        files.writestr("oracle.py", module_source)
        files.writestr("oracle-1.0.dist-info/METADATA", "Name: oracle\nVersion: 1.0\n")
        files.writestr("oracle-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\nTag: py3-none-any\n")
        files.writestr("oracle-1.0.dist-info/RECORD", "")
    return wheel
