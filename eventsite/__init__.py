"""The site around the apps. `lib` and `models` lie below them; settings, addresses and `server` lie above."""
