"""The HTTP interface of `@agents-uni/chat` 0.5, over the room that `--spec` opened."""
