import re

import pytest
from playwright.async_api import expect


async def test_the_heat_map_is_in_prerequisite_order_and_agrees_with_the_api(demo, visit):
    page = await visit(demo)
    await expect(page.locator(".cell")).to_have_count(12 * 25)
    columns = await page.locator("th.slanted").all_text_contents()
    selection = "nodes { id name prerequisites { nodes { name } } }"
    truths = (await demo.get("propositions", selection, kind="TRUTH", curated=True))["nodes"]
    for truth in truths:
        for required in truth["prerequisites"]["nodes"]:
            assert columns.index(required["name"]) < columns.index(truth["name"])

    selection = 'heatMap(propositionIds: ["equivalent"]) { nodes { learner { name } levels } }'
    for row in (await demo.get("cohort", selection, id="7b"))["heatMap"]["nodes"]:
        title = f"{row['learner']['name']}, Equivalent fractions: {row['levels'][0].title()}"
        await expect(page.get_by_title(title)).to_have_count(1)


async def test_misconceptions_and_bottlenecks_lead_to_the_learners_words(demo, visit):
    page = await visit(demo)
    bottlenecks = page.get_by_role("region", name="Bottlenecks")
    await expect(bottlenecks.get_by_role("listitem").first).to_contain_text("Equivalent fractions")
    widest = page.get_by_role("region", name="Misconceptions").get_by_role("listitem").first
    await widest.get_by_role("link", name="Ben").click()
    why = page.get_by_role("dialog")
    await expect(why).to_contain_text("Ben still holds it.")
    # An emoji stands before these words, so UTF-16 offsets would miss by one.
    assert await why.locator("mark").all_text_contents() == [
        "I added the tops and then added the bottoms"
    ]


async def test_the_keyboard_opens_a_cell_and_comes_back_to_it(demo, visit):
    page = await visit(demo, "/class/7b?goal=add-like")
    await expect(page.locator(".cell")).to_have_count(12 * 4)
    await page.get_by_label("Goal").focus()
    for key in ("Tab", "ArrowDown", "End", "Enter"):
        await page.keyboard.press(key)
    why = page.get_by_role("dialog")
    await expect(why.get_by_role("heading", level=2)).to_have_text("Adding like fractions")
    await expect(why.get_by_role("region", name="What happened")).to_contain_text("Taught")
    assert page.url.endswith("goal=add-like&why=add-like&who=ben")
    await page.keyboard.press("Escape")
    await expect(page).to_have_url(re.compile("goal=add-like$"))
    await expect(page.get_by_title("Ben, Adding like fractions")).to_be_focused()


async def test_each_level_has_a_shape_of_its_own(demo, visit):
    page = await visit(demo)
    shapes = page.locator(".legend .glyph")
    await expect(shapes).to_have_count(6)
    assert len(set(await shapes.evaluate_all("all => all.map(each => each.innerHTML)"))) == 6


@pytest.mark.parametrize("route", ["/class", "/learner/sam", "/reasoning", "/chat/ben-homework"])
async def test_a_phone_in_the_dark_needs_no_sideways_scrolling(demo, visit, route):
    page = await visit(demo, route, viewport={"width": 360, "height": 740}, color_scheme="dark")
    await expect(page.locator(".card").first).to_be_visible()
    await expect(page.locator("body")).to_have_css("background-color", "rgb(18, 21, 23)")
    assert await page.evaluate("() => document.documentElement.scrollWidth") == 360


async def test_a_long_curriculum_is_paged_and_a_large_map_is_cut_near_the_frontier(api, visit):
    ids = [f"step-{number:03}" for number in range(250)]
    await api.do(
        "curriculumSave",
        propositions=[{"id": id, "statement": id} for id in ids],
        links=[
            {"source": ids[n], "type": "REQUIRES", "target": ids[n // 2]} for n in range(1, 250)
        ],
    )
    await api.do("cohortSave", id="a/b?", learnerIds=["x/y #1"])
    page = await visit(api)
    await page.get_by_role("link", name="Later").click()
    await expect(page.locator(".pager")).to_contain_text("Ideas 41 to 80 of 250")
    await page.get_by_role("link", name="x/y #1", exact=True).first.click()
    await expect(page.locator(".node")).to_have_count(60)
    await expect(page.locator(".node.frontier")).to_contain_text("step-000")
