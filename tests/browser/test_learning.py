"""The page "Watch a space learn", in the app."""

import re

from playwright.sync_api import expect


def test_edited_sentences_are_checked_kept_and_trained(new_page):
    page = new_page("/learning?beta=2&frame=20")
    verdicts, editor = page.locator(".verdict"), page.get_by_label("Edit the sentences")
    expect(verdicts).to_have_text(["Holes", "Posterior collapse", "A full tiling"])
    for name in ("AE", "VAE", "AriEL"):
        expect(page.get_by_role("region", name=name, exact=True)).to_be_in_viewport(ratio=0.99)
    editor.fill("we won")
    expect(page.get_by_role("alert")).to_contain_text("at least two different sentences")
    page.reload()
    expect(verdicts).to_have_count(3)
    editor.fill(typed := "<b>We won.\nWe lost.")
    expect(verdicts).to_have_text(["Not trained yet", "Not trained yet", "A full tiling"])
    page.reload()
    expect(editor).to_have_value(typed)
    expect(page.get_by_role("region", name="AriEL")).to_contain_text("<b>We won.")
    page.get_by_role("button", name="Train on these").click()
    expect(page.get_by_text("Training step")).to_have_text("Training step 19")  # a small job's last
    expect(page.locator(".facts dd")).to_have_text([re.compile(r"^[<>]?[\d.]+%$")] * 6)
    page.get_by_role("button", name="Back to the example").click()
    expect(verdicts.nth(1)).to_have_text("Posterior collapse")
