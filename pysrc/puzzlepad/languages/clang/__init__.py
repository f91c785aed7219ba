"""Plans C and C++ builds for the page. site/execution/languages/cpp/ runs the commands."""
