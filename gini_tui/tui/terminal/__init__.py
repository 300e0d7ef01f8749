"""The terminal under the app. Only this folder uses Textual's private names."""
