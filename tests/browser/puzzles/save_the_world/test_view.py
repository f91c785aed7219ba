"""The figure in a browser: what it shows, follows, marks and edits."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

import puzzlepad
from puzzlepad.puzzles.save_the_world import PUZZLE
from tests.browser.puzzles.save_the_world.coordinates import click_cell, get_cell_position
from tests.support.accessibility import find_axe_violations
from tests.unit.puzzles.save_the_world import spiral

THREE_HEROES = "3\n-1 1\n0 1\n1 1\n"
FULL_SIZE_INPUT = PUZZLE.read_example("full-house")

VIEWPORT_SIZES = [
    (320, 568),
    (360, 740),
    (520, 700),
    (768, 1024),
    (960, 650),
    (1366, 768),
    (1920, 1080),
]
FIND_OCCLUSIONS_SCRIPT = """async (ticks) => {
  const queryAll = (selector) => [...document.querySelectorAll(selector)];
  const getRect = (element) => element.getBoundingClientRect();
  const intersects = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const [svg] = queryAll(".surface > svg"), [slider] = queryAll("[data-testid=step]");
  const waitForFrame = () => new Promise(requestAnimationFrame);
  do await waitForFrame(); while (svg.viewBox.baseVal.width !== svg.parentElement.clientWidth);
  const result = { heroes: 0, covered: [] };
  for (const tick of ticks) {
    slider.value = tick;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await waitForFrame();
    const map = getRect(svg), legend = getRect(queryAll(".map-legend")[0]);
    const covers = [
      legend,
      getRect(queryAll(".canvas-tools")[0]),
      new DOMRect(map.x, map.y, map.width, 17),
      new DOMRect(map.x, map.y, 30, map.height),
    ];
    const dots = queryAll(".dots:not(.inset *)").flatMap((path) =>
      [...path.getAttribute("d").matchAll(/M(\\S+) (\\S+?)h/g)].map(
        ([, x, y]) => new DOMRect(map.x + +x - 2, map.y + +y - 2, 4, 4)));
    const heroes = [...queryAll(".token > rect").map(getRect), ...dots];
    result.heroes += heroes.length;
    const isCovered = (hero) => covers.some((cover) => intersects(hero, cover));
    if (heroes.some(isCovered)) result.covered.push(tick);
    result.legendOnMap ||= intersects(legend, map);
  }
  return result;
}"""


@pytest.fixture
def puzzle_ui(ui):
    return ui.open_puzzle(PUZZLE.name)


def is_cell_visible(ui, cell):
    frame, (x, y) = ui["figure"].bounding_box(), get_cell_position(ui, cell)
    return 0 < x - frame["x"] < frame["width"] and 0 < y - frame["y"] < frame["height"]


def locate_token(ui, hero):
    return ui["figure"].locator(".token", has_text=re.compile(f"^{hero}$"))


def is_hero_on_cell(ui, hero, cell):
    return is_centred(ui, locate_token(ui, hero).locator("rect"), cell)


def is_centred(ui, shape, cell):
    box = shape.bounding_box()
    centre = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    return centre == pytest.approx(get_cell_position(ui, cell), abs=1)


def seek_to_tick(ui, tick):
    ui["step"].fill(str(tick))
    expect(ui["figure"].get_by_role("img")).to_have_accessible_name(re.compile(f"tick {tick},"))


@pytest.mark.core
def test_heroes_follow_their_orders_with_y_upwards(puzzle_ui):
    puzzle_ui.solve_input("2\n4 -2\n0 1\n")
    assert get_cell_position(puzzle_ui, (0, 1))[1] < get_cell_position(puzzle_ui, (0, 0))[1]
    assert is_hero_on_cell(puzzle_ui, 1, (4, -2))
    assert is_hero_on_cell(puzzle_ui, 2, (0, 1))
    seek_to_tick(puzzle_ui, 3)
    assert is_hero_on_cell(puzzle_ui, 1, (1, -1))
    expect(locate_token(puzzle_ui, 2)).to_have_count(0)
    expect(puzzle_ui["figure"].get_by_role("img")).to_have_accessible_name(
        re.compile(r"1 of 2\. Hero 1 is at \(1, -1\)\.$")
    )


def test_legend_buttons_and_rulers_occlude_no_hero(puzzle_ui):
    for example in PUZZLE.examples:
        puzzle_ui.solve_input(PUZZLE.read_example(example))
        last_tick = int(puzzle_ui["step"].get_attribute("max"))
        for width, height in VIEWPORT_SIZES:
            puzzle_ui.page.set_viewport_size({"width": width, "height": height})
            occlusions = puzzle_ui.page.evaluate(
                FIND_OCCLUSIONS_SCRIPT, [0, 1, last_tick // 2, last_tick - 1]
            )
            assert occlusions["heroes"] >= len(PUZZLE.parse(PUZZLE.read_example(example)))
            assert occlusions["covered"] == [], (example, width)
            # A legend outside the map cannot cover a hero at any pan or zoom.
            assert not occlusions["legendOnMap"]


def test_selected_hero_shows_route_and_is_restored_from_link(puzzle_ui, new_user):
    puzzle_ui.solve_input(THREE_HEROES)
    click_cell(puzzle_ui, (1, 1))
    expect(puzzle_ui["figure"].locator(".selected")).to_have_text("3")
    expect(puzzle_ui.page.locator(".letters tbody")).to_have_text("Hero 3DZA")
    route_width = puzzle_ui["figure"].locator(".ahead").evaluate("(lines) => lines.getBBox().width")
    assert route_width == 2
    recipient = new_user()
    recipient.page.goto(puzzle_ui.create_link())
    expect(recipient["figure"].locator(".selected")).to_have_text("3")
    click_cell(puzzle_ui, (-2, -2))
    expect(puzzle_ui["figure"].locator(".selected")).to_have_count(0)
    expect(puzzle_ui["input"]).to_have_value(THREE_HEROES)


def test_camera_follows_heroes_at_contest_size(puzzle_ui):
    puzzle_ui.solve_input(FULL_SIZE_INPUT)
    assert is_cell_visible(puzzle_ui, (15, 15))
    assert not is_cell_visible(puzzle_ui, (0, 40))
    seek_to_tick(puzzle_ui, 240)
    assert all(
        is_cell_visible(puzzle_ui, cell) for cell in ((250, 0), (-250, 0), (0, 250), (0, -250))
    )
    expect(puzzle_ui["figure"].locator(".inset")).to_be_visible()
    assert puzzle_ui["figure"].locator("*").count() < 150
    seek_to_tick(puzzle_ui, 497)
    assert not is_cell_visible(puzzle_ui, (0, 40))

    seek_to_tick(puzzle_ui, 240)
    puzzle_ui.page.get_by_label("What the view follows").select_option("home")
    assert not is_cell_visible(puzzle_ui, (0, 40))
    hero = [len(orders) for orders in puzzlepad.solve(PUZZLE.name, FULL_SIZE_INPUT).split()].index(
        500
    )
    puzzle_ui.page.get_by_label("Selected hero").select_option(label=f"Hero {hero + 1}")
    puzzle_ui.page.get_by_label("What the view follows").select_option("hero")
    expect(locate_token(puzzle_ui, hero + 1)).to_be_in_viewport()
    assert not is_cell_visible(puzzle_ui, (0, 0))


def test_clicking_cells_edits_the_input(puzzle_ui):
    puzzle_ui.solve_input("1\n2 2\n")
    puzzle_ui.page.get_by_role("button", name="Edit heroes").click()
    click_cell(puzzle_ui, (-3, 1))
    expect(puzzle_ui["input"]).to_have_value("2\n2 2\n-3 1\n")
    expect(locate_token(puzzle_ui, 2)).to_be_visible()
    click_cell(puzzle_ui, (2, 2))
    expect(puzzle_ui["input"]).to_have_value("1\n-3 1\n")
    puzzle_ui.expect_output("DDC\n")
    click_cell(puzzle_ui, (0, 0))
    expect(puzzle_ui["error"]).to_contain_text("that is home")
    expect(puzzle_ui["input"]).to_have_value("1\n-3 1\n")

    assert puzzle_ui.check_output("DDX") == "wrong"
    expect(puzzle_ui.page.get_by_role("button", name="Edit heroes", pressed=False)).to_be_visible()


@pytest.mark.parametrize("viewport_size", [(1366, 650), (360, 740)])
def test_map_position_is_stable_during_edit_clear_and_undo(puzzle_ui, viewport_size):
    puzzle_ui.page.set_viewport_size({"width": viewport_size[0], "height": viewport_size[1]})
    locate_button = partial(puzzle_ui.page.get_by_role, "button", exact=True)
    locate_button(name="Edit heroes").click()
    locate_button(name="Clear").click()
    expect(puzzle_ui["input"]).to_have_value("")
    expect(puzzle_ui.page.get_by_role("heading", name="The map is empty.")).to_be_visible()
    expect(puzzle_ui["error"]).to_be_hidden()
    locate_button(name="Undo").click()
    expect(puzzle_ui["input"]).to_have_value(PUZZLE.read_example("pinwheel"))
    expect(locate_token(puzzle_ui, 12)).to_be_visible()
    locate_button(name="Clear").click()
    expect(locate_token(puzzle_ui, 1)).to_have_count(0)

    puzzle_ui["figure"].scroll_into_view_if_needed()
    # The far cell lies beyond the box that the camera was fitted to.
    far_cell = (9, 0) if viewport_size[0] > viewport_size[1] else (0, 7)
    positions = {cell: get_cell_position(puzzle_ui, cell) for cell in ((1, 1), far_cell, (-6, -5))}
    heroes = []
    for cell in [*positions, *positions, far_cell]:
        puzzle_ui.page.mouse.click(*positions[cell])
        heroes = [other for other in heroes if other != cell] if cell in heroes else [*heroes, cell]
        expect(puzzle_ui["input"]).to_have_value(PUZZLE.write(heroes) if heroes else "")
        expect(puzzle_ui["figure"].locator(".token")).to_have_count(len(heroes))
        puzzle_ui.page.evaluate("new Promise(requestAnimationFrame)")
        for other, initial_position in positions.items():
            assert get_cell_position(puzzle_ui, other) == pytest.approx(initial_position, abs=1), (
                cell,
                heroes,
            )


def test_first_tick_shows_details_and_keypad_legend(puzzle_ui):
    details = puzzle_ui.page.locator(".routes.few, .letters, .arrivals, .keypad").filter(
        visible=True
    )
    expect(locate_token(puzzle_ui, 12)).to_be_visible()
    expect(details).to_have_count(0)
    seek_to_tick(puzzle_ui, 1)
    expect(details).to_have_count(4)

    keys = puzzle_ui.page.locator(".map-legend .key").all()
    keys.sort(key=lambda key: [round(key.locator("path").bounding_box()[axis]) for axis in "yx"])
    assert "".join(key.text_content() for key in keys) == "QWEADZXC"


def test_click_near_hero_removes_it_when_zoomed_out(puzzle_ui):
    puzzle_ui.solve_input("2\n900 0\n0 -700\n")
    puzzle_ui.page.get_by_role("button", name="Edit heroes").click()
    click_cell(puzzle_ui, (910, 10))
    expect(puzzle_ui["input"]).to_have_value("1\n0 -700\n")


def test_keyboard_toggles_hero(puzzle_ui):
    puzzle_ui.solve_input(THREE_HEROES)
    puzzle_ui.page.get_by_role("button", name="Edit heroes").press("Enter")
    puzzle_ui.page.get_by_label("x", exact=True).focus()
    for key in ("-", "2", "0", "Tab", "7", "Enter"):
        puzzle_ui.page.keyboard.press(key)
    expect(puzzle_ui["input"]).to_have_value("4\n-1 1\n0 1\n1 1\n-20 7\n")
    expect(locate_token(puzzle_ui, 4)).to_be_in_viewport()
    assert find_axe_violations(puzzle_ui.page) == []
    puzzle_ui.page.keyboard.press("Enter")
    expect(puzzle_ui["input"]).to_have_value(THREE_HEROES)


@pytest.mark.core
def test_fault_opens_at_its_tick_and_marks_heroes_cell_and_letters(puzzle_ui):
    puzzle_ui.solve_input(THREE_HEROES)
    for output, tick, label, heroes, cell, letters in (
        ("C WXX QZXD", 1, "Collision", [2, 3], (0, 2), ["W", "Q"]),
        ("C ZD Z", 1, "Joint arrival", [1, 3], (0, 0), ["C", "Z"]),
        ("C ZD DWDZZ", 4, "Second visit", [3], (2, 1), ["D", "Z"]),
        ("CX ZD DZA", 2, "Leaves home", [1], (0, 0), ["X"]),
        ("C Z DZA", 2, "No order", [2], (-1, 0), ["∅"]),
        ("C Z<b> DZA", 2, "No such key", [2], (-1, 0), ["<"]),
    ):
        assert puzzle_ui.check_output(output) == "wrong"
        expect(puzzle_ui["figure"].locator(".fault")).to_have_text(f"{label} at tick {tick}")
        expect(puzzle_ui["step"]).to_have_value(str(tick))
        expect(puzzle_ui["figure"].locator(".faulty")).to_have_text([str(hero) for hero in heroes])
        expect(puzzle_ui["figure"].locator(".token:not(.faulty, .dimmed *)")).to_have_count(0)
        expect(puzzle_ui.page.locator(".letters mark")).to_have_text(letters)
        assert is_centred(puzzle_ui, puzzle_ui["figure"].locator(".fault rect"), cell)
    assert find_axe_violations(puzzle_ui.page) == []


def test_missing_orders_and_distant_revisit_are_marked(puzzle_ui):
    puzzle_ui.solve_input(THREE_HEROES)
    assert puzzle_ui.check_output("C") == "wrong"
    expect(puzzle_ui["figure"].locator(".faulty")).to_have_text(["2", "3"])
    expect(puzzle_ui.page.locator(".letters mark")).to_have_text(["∅", "∅"])
    expect(puzzle_ui["step"]).to_have_value("0")
    assert puzzle_ui.check_output("C\n\nDZA\n") == "wrong"
    expect(puzzle_ui["figure"].locator(".faulty")).to_have_text(["2"])

    puzzle_ui.solve_input("1\n1 1\n")
    assert puzzle_ui.check_output("D" * 100 + "E" * 20 + "X" + "Z" * 18 + "A" * 2 + "X") == "wrong"
    expect(puzzle_ui["step"]).to_have_value("140")
    assert is_cell_visible(puzzle_ui, (102, 2))
    assert not is_cell_visible(puzzle_ui, (80, 2))
    expect(puzzle_ui.page.locator(".letters mark")).to_have_text(["E", "A"])


def test_large_plan_is_charted_and_oversized_plan_is_only_judged(puzzle_ui):
    puzzle_ui.solve_input(FULL_SIZE_INPUT)
    output = spiral.solve(FULL_SIZE_INPUT)
    assert puzzle_ui.check_output(output) == "accepted"
    puzzle_ui.page.get_by_role("button", name="Show routes and orders").click()
    chart = puzzle_ui.page.get_by_role("img", name="Arrival chart")
    chart.click()
    tick = int(puzzle_ui["step"].input_value())
    assert 300 < tick < 500
    home = sum(len(orders) <= tick for orders in output.split())
    expect(chart).to_have_accessible_name(re.compile(f"tick {tick}: {home}\\..*have: {tick}\\."))
    expect(puzzle_ui.page.locator(".bound-reason")).to_contain_text(
        "No plan finishes before tick 500"
    )

    text = puzzlepad.generate(PUZZLE.name, "crowd", 1420)
    puzzle_ui.solve_input(text)
    expect(puzzle_ui["figure"]).to_contain_text("too large to draw")
    answer = puzzlepad.solve(PUZZLE.name, text)
    expect(puzzle_ui["output"]).to_contain_text(answer[:200])
    puzzle_ui.solve_input("1\n1 1\n")
    assert puzzle_ui.check_output("D" * 3000 + "X" + "A" * 3001) == "accepted"
    expect(puzzle_ui["figure"]).to_contain_text("too large to draw")
