"""Converts the map's cells to viewport coordinates."""

# Applies the grid's screen transform to the cell [x, y].
CELL_POSITION_SCRIPT = """(grid, [x, y]) => {
  const point = new DOMPoint(x, -y).matrixTransform(grid.getScreenCTM());
  return [point.x, point.y];
}"""


def get_cell_position(ui, cell):
    return ui["figure"].locator(".rings").evaluate(CELL_POSITION_SCRIPT, cell)


def click_cell(ui, cell):
    ui.page.mouse.click(*get_cell_position(ui, cell))
