"""Nothing that has been shown is lost."""

from base64 import b64decode
from random import Random

import pytest
from playwright.sync_api import expect

from offtime.campaign.audit import first_flaw
from offtime.campaign.campaign import Campaign

MAIN = "#question button.choice.main, #question details:has(.choice.main) button.primary"
CLOSINGS = 4
_PLAY_ON = """([main, round]) => {
  let count = 0;
  const answer = () => {
    document.getElementById("note").value = `Note ${round}.${++count}.`;
    document.querySelector(main).click();
  };
  document.addEventListener("offtime:updated", () => {
    console.log(`shown ${document.getElementById("question").dataset.turn} Note ${round}.${count}.`);
    setTimeout(answer);
  });
  answer();
}"""
_AGREES_IF_ASKED = """{
  let asked = false;
  Object.assign(navigator.storage, { persist: async () => (asked = true), persisted: async () => asked });
}"""
_IN_FOLDER = """async () => {
  const files = {};
  for await (const [name, handle] of await navigator.storage.getDirectory()) {
    if (name.endsWith(".offtime")) files[name] = (await (await handle.getFile()).bytes()).toBase64();
  }
  return files;
}"""


def notes(path):
    with Campaign.open(path) as campaign:
        assert campaign.db.execute("PRAGMA integrity_check").fetchone() == ("ok",)
        assert not first_flaw(campaign.db)
        return [line.entry.text for line in campaign.journal.every_line() if line.note]


def write(tab, words):
    tab.app.fill("#note", words)
    tab.press("[data-save]")


@pytest.mark.thorough
def test_closing_the_page_at_any_moment(playing, open_tab):
    tab, random, shown = playing, Random(1), []
    for round in range(CLOSINGS):
        tab.page.on("console", lambda it: it.text.startswith("shown") and shown.append(it.text.split(" ", 2)))
        with tab.page.expect_console_message(lambda it: it.text.startswith("shown")):
            tab.app.evaluate(_PLAY_ON, [MAIN, round])
        tab.page.wait_for_timeout(random.uniform(0, 400))
        tab.page.close()
        tab = open_tab("/c/test/")
        assert tab.turn >= int(shown[-1][1])
    kept = notes(tab.save_copy())
    assert {note for *_, note in shown} <= set(kept)
    assert len(kept) == len(set(kept))


@pytest.mark.thorough
def test_with_storage_full_an_answer_is_refused_and_the_campaign_can_still_be_taken_away(playing):
    tab, turn = playing, playing.turn
    tools = tab.page.context.new_cdp_session(tab.page)
    origin = {"origin": tab.page.evaluate("origin")}
    snapshot = tab.page.evaluate_handle("caches.match('snapshot').then((it) => it.blob())")
    tools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": 1})
    try:
        # Chromium goes by the room that it last saw, for as long as that would do.
        tab.page.evaluate("""async () => {
          const { record } = await import("./database.js");
          for (let tries = 0; tries < 400; tries++) {
            if (await record("filler", 0).then(() => false, () => true)) return;
            await new Promise((resolve) => setTimeout(resolve, 100));
          }
        }""")
        tab.app.fill("#note", "The last straw.")
        tab.press(MAIN)
        assert "storage is full, so that was not saved" in tab.app.text_content("#notices")
        assert (tab.turn, tab.app.input_value("#note")) == (turn, "The last straw.")
        with Campaign.open(copy := tab.save_copy()) as campaign:
            assert campaign.turn == turn
        assert not notes(copy)
        assert not tab.page.evaluate("caches.match('snapshot')")
    finally:
        tools.send("Storage.overrideQuotaForOrigin", origin)
        # It was given up to make room, and the next start would be slow.
        snapshot.evaluate("""async (blob) => {
          const [name] = await caches.keys();
          await (await caches.open(name)).put("snapshot", new Response(blob));
        }""")
    tab.press(MAIN)
    assert tab.turn > turn
    tab.page.reload()
    tab.wait()
    assert notes(tab.save_copy()) == ["The last straw."]


@pytest.mark.thorough
def test_two_tabs_share_one_campaign(playing, open_tab):
    first, second = playing, open_tab("/c/test/")
    first.press(MAIN)
    second.app.fill("#note", "Too late.")
    second.press(MAIN)
    assert second.app.is_visible("#refusal")
    assert second.turn == first.turn
    second.press("[data-save]")

    race = """(name) => { window.raced = Promise.all([1, 2, 3, 4].map((count) =>
      fetch("write", { method: "POST", body: new URLSearchParams({ note: `${name} ${count}` }) }))) }"""
    for name, tab in [("First", first), ("Second", second)]:
        tab.app.evaluate(race, name)
    for tab in (first, second):
        assert tab.app.evaluate("raced.then((all) => all.every((it) => it.ok))")
    first.page.close()
    second.press(MAIN)
    raced = [f"{name} {count}" for name in ("First", "Second") for count in (1, 2, 3, 4)]
    assert sorted(notes(second.save_copy())) == [*raced, "Too late."]


@pytest.mark.thorough
def test_another_tab_neither_stalls_this_one_nor_leaves_its_bar_wrong(playing, open_tab):
    first, second = playing, open_tab("/c/test/")
    write(second, "Elsewhere.")
    second.save_copy()
    expect(first.page.locator("#standing")).to_have_text("Kept in this browser. Copy saved just now.")

    first.page.evaluate("""async () => {
      const { kept } = await import("./copies.js");
      kept.folderTrouble = "The folder has gone.";
      kept.dispatchEvent(new Event("change"));
    }""")
    expect(first.page.locator("#save")).to_have_text("Resume copies")
    second.page.evaluate("import('./copies.js').then((it) => it.useFolder(null))")
    expect(first.page.locator("#save")).to_have_text("Save a copy")

    # As a phone freezes a tab that is out of sight.
    tools = second.page.context.new_cdp_session(second.page)
    tools.send("Debugger.enable")
    tools.send("Debugger.pause")
    first.page.bring_to_front()
    first.go("/c/test/journal")
    assert "Elsewhere." in first.app.text_content("main")
    tools.send("Debugger.disable")


@pytest.mark.thorough
def test_backups_outlast_a_visit_and_a_deletion_and_erasing_frees_the_storage(playing):
    tab = playing
    write(tab, "Before the backup.")
    write(tab, "After it.")
    tab.go("/campaigns")
    tab.press("form[action*='/delete'] button")
    tab.page.reload()
    tab.wait()
    tab.press("form[action*=bring-back] button")
    tab.go("/campaigns/test/backups")
    assert "-1105" in tab.app.text_content(".shelf")
    assert "they go if its storage is cleared" in tab.app.text_content("main")
    tab.press("[name=backup]")
    assert notes(tab.save_copy()) == ["Before the backup."]

    tab.go("/campaigns")
    tab.press("form[action*='/delete'] button")
    tab.press("form[action*='/erase'] button")
    count = "import('./database.js').then((it) => it.reading((_, blocks) => it.result(blocks.count())))"
    assert tab.page.evaluate(count) == 0


@pytest.mark.thorough
def test_it_says_when_a_copy_was_saved_and_asks_for_one_after_much_play(playing, tmp_path, axe):
    tab, page = playing, playing.page
    page.add_init_script(_AGREES_IF_ASKED)
    page.reload()
    tab.wait()
    expect(page.locator("#standing")).to_have_text("Kept in this browser. No copy saved yet.")
    tab.save_copy()
    write(tab, "One.")
    expect(page.locator("#standing")).to_contain_text("Copy saved just now, 1 change since")
    expect(page.locator("#warning")).to_be_empty()
    tab.app.evaluate("""async () => {
      for (let count = 0; count < 49; count++) {
        await fetch("write", { method: "POST", body: new URLSearchParams({ note: count }) });
      }
    }""")
    expect(page.locator("#warning")).to_contain_text("Much play is only in this browser")
    page.click("#standing")
    expect(page.locator("#persistence")).to_contain_text("has agreed not to")
    axe(page)

    # The browser's own private folder stands in for one that the player picks.
    page.evaluate("""async () => {
      window.showDirectoryPicker = () => navigator.storage.getDirectory();
      const file = await (await showDirectoryPicker()).getFileHandle("test.offtime", { create: true });
      await new Blob(["Someone else's"]).stream().pipeTo(await file.createWritable());
    }""")
    page.click("#choose-folder")
    page.wait_for_selector("#warning:empty", state="attached")
    page.keyboard.press("Escape")
    write(tab, "Last.")
    page.wait_for_selector("#standing:text('Copy saved just now.')")
    files = {name: b64decode(data) for name, data in page.evaluate(_IN_FOLDER).items()}
    assert files.keys() == {"test.offtime", "test-2.offtime"}
    assert files["test.offtime"] == b"Someone else's"
    (tmp_path / "copy").write_bytes(files["test-2.offtime"])
    assert notes(tmp_path / "copy")[-1] == "Last."
