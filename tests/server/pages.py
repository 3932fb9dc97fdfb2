"""What the shell's browser tests share."""


def next_game(server, button):
    """The save of the table that a button leads to."""
    page, old = button.page, button.page.url
    button.press("Enter")
    page.wait_for_url(lambda url: url != old, wait_until="commit")
    return server.http.get(f"/api/tables/{page.url.split('/')[-1]}/export").json()
