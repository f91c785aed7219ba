"""The browser that WebKitWebDriver starts, under the system's Python: `window.py PROFILE`.

The stock MiniBrowser automates only private windows, which log no errors, and it cannot run a
script before the page's own. This one runs PROFILE/init.js.
"""

import sys
from pathlib import Path

import gi

gi.require_versions({"Gtk": "3.0", "WebKit2": "4.1"})
from gi.repository import Gtk, WebKit2  # noqa: E402 (the versions must be chosen first)

PROFILE = Path(sys.argv[1])
windows = []


def start_session(context, session):
    about = WebKit2.ApplicationInfo()
    about.set_name("MiniBrowser")  # The name that Selenium asks the driver for.
    session.set_application_info(about)
    session.connect("create-web-view", lambda _: open_window(context))
    session.connect("will-close", lambda _: Gtk.main_quit())


def open_window(context):
    view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
    settings = view.get_settings()
    settings.set_enable_write_console_messages_to_stdout(True)
    # Xvfb has no GPU, and emulating one is slower than software rendering.
    settings.set_hardware_acceleration_policy(WebKit2.HardwareAccelerationPolicy.NEVER)
    view.connect("decide-policy", read_init_script)
    window = Gtk.Window(child=view)
    view.connect("close", lambda _: window.destroy())
    windows.append(window)
    window.show_all()
    view.load_uri("about:blank")
    return view


def read_init_script(view, *_):
    """Reloads init.js before each navigation, since a test may extend it at any time."""
    script = WebKit2.UserScript(
        (PROFILE / "init.js").read_text("utf-8"),
        WebKit2.UserContentInjectedFrames.TOP_FRAME,
        WebKit2.UserScriptInjectionTime.START,
    )
    scripts = view.get_user_content_manager()
    scripts.remove_all_scripts()
    scripts.add_script(script)


storage = WebKit2.WebsiteDataManager(
    base_data_directory=str(PROFILE / "data"), base_cache_directory=str(PROFILE / "cache")
)
web_context = WebKit2.WebContext(website_data_manager=storage)
web_context.set_automation_allowed(True)
web_context.connect("automation-started", start_session)
Gtk.main()
