import gzip

from playwright.sync_api import expect

ODD = "<b>bold</b> *a* =1+1"


def make(page):
    page.get_by_role("button", name="Make the model").click()


def test_pasted_sentences_reach_the_map_of_this_visitor_alone(new_page, on_map):
    page = new_page("/your_text")
    page.get_by_label("Paste sentences").fill(f"{ODD}\n{ODD}\n\nThe cat sleeps.")
    make(page)
    mine = on_map(page)
    expect(mine.sentence).to_have_text(ODD)
    stranger = on_map(new_page(page.url))
    expect(stranger.alert).to_contain_text("kept only while its visitor stays")
    expect(stranger.sentence).to_be_empty()

    page.get_by_role("link", name="Your text").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download", exact=True).click()
    stranger.page.get_by_role("link", name="Your text").click()
    saved = {
        "name": "m.zip",
        "mimeType": "application/zip",
        "buffer": download.value.path().read_bytes(),
    }
    with stranger.page.expect_response("**/upload_file/**"):
        stranger.page.locator("input[accept*=zip]").set_input_files(saved)
    stranger.press("Load it")
    expect(stranger.sentence).to_have_text(ODD)


def test_an_uploaded_file_trains_an_lstm_after_a_cancelled_try(new_page, on_map):
    page = new_page("/your_text")
    make(page)
    expect(page.get_by_role("alert")).to_contain_text("no sentence")
    table = gzip.compress(b"id;text\r\n1;The cat sleeps.\r\n2;A dog barks.\r\n")
    with page.expect_response("**/upload_file/**"):
        page.locator("input[type=file]").first.set_input_files(
            {"name": "pets.csv.gz", "mimeType": "application/gzip", "buffer": table}
        )
    page.get_by_text("LSTM", exact=True).click()
    make(page)
    page.get_by_role("button", name="Cancel", exact=True).click()
    expect(page.get_by_text("Cancelled")).to_be_visible()
    make(page)
    expect(page.get_by_text("yours-1 is trained")).to_be_visible(timeout=120_000)
    expect(page.locator(".js-plotly-plot")).to_be_visible()
    page.get_by_role("button", name="Open on the map").click()
    mine = on_map(page)
    expect(mine.labels.nth(19)).to_be_visible()
    mine.fly("Ёж!")
    expect(mine.sentence).to_have_text("ёж !")


def test_rare_sentences_of_an_own_model_are_named_too_and_without_the_server(new_page, on_map):
    page, asked = new_page("/your_text"), []
    page.on("request", lambda request: asked.append(request.url))
    rare = [f"Room {n} is free." for n in range(21)]
    text = "\n".join(["Yes."] * 30_000 + rare).encode()
    with page.expect_response("**/upload_file/**"):
        page.locator("input[type=file]").first.set_input_files(
            {"name": "rooms.txt", "mimeType": "text/plain", "buffer": text}
        )
    make(page)
    assert on_map(page).labels.count() >= 20
    assert [url for url in asked if "/ariel/ask" in url] == []
