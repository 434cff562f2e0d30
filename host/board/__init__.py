"""The web page: it shows the game and submits moves. See docs/players/board.md."""
