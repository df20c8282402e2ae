import gzip
import re
import zipfile

from playwright.sync_api import expect

ODD = "Use <b>bold</b> *a* =1+1"
LONG = 240_000


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def make(page):
    press(page, "Make the model")


def paste(page, text):
    page.get_by_label("Paste sentences").fill(text)
    page.get_by_label("Paste sentences").blur()
    expect(page.locator(".read")).to_be_visible()


def upload(page, name, content, field="input[type=file]"):
    with page.expect_response("**/upload_file/**"):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        page.locator(field).first.set_input_files(file)
    # The server has answered, but the page tells the script of the file only once it has seen that.
    expect(page.get_by_test_id("stFileChipIconSpinner")).to_have_count(0)


def go(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def download(page):
    with page.expect_download() as saved:
        press(page, "Download")
    return saved.value.path()


def load(page, path):
    page.get_by_text("Load a model that you downloaded").click()
    upload(page, "again.zip", path.read_bytes(), "input[accept*=zip]")
    press(page, "Load it")


def test_a_lost_server_stops_only_the_python_engine_and_only_until_it_is_back(open_map, own_server):
    quick = open_map(f"{own_server.url}/?model=abc")
    slow = open_map(f"{own_server.url}/?model=zoo&d=2&window=0_1_0_1")
    own_server.stop()
    slow.fly("is that yak in a van ?")
    expect(slow.alert).to_contain_text("cannot be reached")
    dialog = quick.page.get_by_role("dialog")  # Streamlit's own, which stays shut once it is closed
    expect(dialog).to_contain_text("Connection error", timeout=90_000)
    dialog.get_by_role("button", name="Close").click()
    expect(dialog).to_have_count(0)
    quick.drag((0.8, 0.2))
    expect(quick.sentence).to_have_text("B")
    expect(quick.alert).to_have_count(0)
    link = quick.link

    own_server.start()
    expect(slow.sentence).to_have_text(re.compile("is that yak in a van"), timeout=60_000)
    expect(slow.alert).to_have_count(0)
    expect(quick.page.get_by_test_id("stApp")).to_have_attribute(
        "data-test-connection-state", "CONNECTED", timeout=90_000
    )
    assert quick.link == link
    expect(quick.sentence).to_have_text("B")


def test_a_model_outlasts_a_restart_is_shared_by_its_link_and_is_deleted(
    new_page, on_map, address, own_server
):
    """To the model, a second server with the same folder of data is the first one restarted."""
    page = new_page("/your_text")
    paste(page, f"{ODD}\n{ODD}\n\nThe cat sleeps.")
    make(page)
    mine = on_map(page)
    expect(mine.labels.filter(has_text=ODD)).to_have_count(1)
    link = page.url.replace(address, own_server.url)
    go(page, "Your text")
    expect(page.get_by_label("Paste sentences")).to_have_value(f"{ODD}\n{ODD}\n\nThe cat sleeps.")

    page.goto(f"{own_server.url}/your_text")
    expect(page.get_by_text("Counts, from 3 sentences.")).to_be_visible()
    stranger = on_map(new_page(link))
    expect(stranger.labels.filter(has_text=ODD)).to_have_count(1)
    go(stranger.page, "Your text")
    expect(stranger.page.get_by_text("Your models")).to_be_visible()
    expect(stranger.page.get_by_role("button", name="Delete")).to_have_count(0)

    saved, other_tab = download(page), page.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.get_by_role("button", name="Download")).to_be_visible()
    press(page, "Delete")
    press(page, "Yes, delete")
    expect(page.get_by_text("Counts, from 3 sentences.")).to_have_count(0)
    press(other_tab, "Download")
    expect(other_tab.get_by_text("nothing to download")).to_be_visible()
    other_tab.goto(link)
    expect(other_tab.get_by_role("alert")).to_contain_text("was deleted")
    other_tab.close()
    load(stranger.page, saved)
    expect(stranger.labels.filter(has_text=ODD)).to_have_count(1)


def test_a_grammar_is_followed_while_it_is_typed_outlasts_a_reload_and_is_shared(new_page, on_map):
    page = new_page("/your_text?source=grammar")
    mine = on_map(page)
    page.get_by_label("Rules, in NLTK").fill("S -> 'Hello' Name")
    expect(page.get_by_role("alert")).to_contain_text("Line 1: The symbol 'Name' is undefined")
    page.keyboard.type("\nName -> 'Ann' | 'Bo'")
    expect(mine.labels).to_have_text(["Hello Ann", "Hello Bo"])
    page.reload()
    expect(mine.labels).to_have_text(["Hello Ann", "Hello Bo"])
    mine.press("Share")
    link = page.get_by_label("just this view").input_value()
    assert "Hello" not in page.url
    expect(on_map(new_page(link)).labels).to_have_text(["Hello Ann", "Hello Bo"])


def test_the_teachers_model_is_offered_to_everyone(open_map):
    room = open_map("/?model=zoo&d=2")
    room.choose("Model", "week 1")
    expect(room.labels).to_have_count(8)


def test_the_preview_offers_the_columns_and_a_script_without_spaces_gets_none(new_page, on_map):
    page = new_page("/your_text")
    table = "甲,乙\n今天下雨了。,It rained today.\n我想喝茶。,I want some tea."
    upload(page, "both.csv", table.encode())
    expect(page.get_by_role("alert")).to_contain_text("Choose the text column from: '甲', '乙'")
    page.get_by_label("Text column").click()
    page.get_by_role("option", name="甲").click()
    expect(page.locator(".read")).to_contain_text("Read 2 sentences from both.csv as CSV")
    expect(page.locator(".rows .text")).to_have_text(["今天下雨了。", "我想喝茶。"])
    make(page)
    mine = on_map(page)
    mine.fly("我想 喝茶。")
    expect(mine.sentence).to_have_text("我想喝茶。")


def test_training_is_cancelled_replaced_on_request_and_followed_from_another_page(
    new_page, on_map, holding_jobs
):
    page = new_page("/your_text")
    make(page)
    expect(page.get_by_role("alert")).to_contain_text("no sentence")
    table = gzip.compress(b"id;text\r\n1;The cat sleeps.\r\n2;A dog barks.\r\n")
    upload(page, "pets.csv.gz", table)
    page.get_by_text("LSTM", exact=True).click()
    make(page)
    press(page, "Cancel")
    expect(page.get_by_text("Cancelled")).to_be_visible()
    make(page)
    expect(page.get_by_role("progressbar")).to_be_visible()
    make(page)
    expect(page.get_by_role("alert")).to_contain_text("still being made")
    press(page, "Stop it and go on")
    expect(page.get_by_role("alert")).to_have_count(0)
    page.goto("/?model=abc")
    expect(page.get_by_role("progressbar")).to_be_visible()
    holding_jobs()
    page.get_by_text("“pets” is ready").wait_for(timeout=LONG)
    press(page, "Open on the map")
    mine = on_map(page)
    expect(page.get_by_label("Model", exact=True).locator(":checked")).to_have_text("yours: pets")
    mine.fly("Ёж!")
    expect(mine.sentence).to_have_text("Ёж!")


def test_one_download_holds_the_rivals_and_is_compared_again(new_page):
    page = new_page("/your_text")
    paste(page, "__label__cat The cat sleeps.\n__label__dog A dog barks.\n__label__cat Cats purr.")
    page.get_by_text("LSTM and the three rivals").click()
    make(page)
    page.get_by_text("“my text” is ready").wait_for(timeout=LONG)
    expect(page.locator(".js-plotly-plot")).to_be_visible()
    saved = download(page)
    assert "VAE/weights.safetensors" in zipfile.ZipFile(saved).namelist()

    other = new_page("/your_text")
    load(other, saved)
    expect(other.get_by_label("Model", exact=True)).to_contain_text("yours: my text")
    other.goto("/compare?language=my+text")
    expect(other.locator(".plot header b")).to_have_text(["AriEL", "AE", "VAE", "Transformer"])
    expect(other.get_by_role("group", name="Classes").locator("bdi")).to_have_text(["cat", "dog"])
    expect(other.get_by_text("too short for a fair comparison")).to_be_visible()
    other.goto("/interpolation?language=my+text&lines=2&points=5")
    other.get_by_text("a line of 5 points holds").wait_for(timeout=LONG)
    expect(other.locator(".strip")).to_have_count(4)


def test_rare_sentences_of_an_own_model_are_named_in_a_zoom_and_without_the_server(
    new_page, on_map
):
    page, asked = new_page("/your_text"), []
    page.on("request", lambda request: asked.append(request.url))
    rare = [f"Room {n} is free." for n in range(21)]
    upload(page, "rooms.txt", "\n".join(["Yes."] * 30_000 + rare).encode())
    make(page)
    mine = on_map(page)
    expect(mine.labels).to_have_text(["Yes."])  # no other label covers its box
    mine.search.fill("Room ")
    expect(mine.labels.filter(has_text="is free")).to_have_count(21)
    assert [url for url in asked if "/ariel/ask" in url] == []
