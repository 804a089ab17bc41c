from playwright.sync_api import expect

COUNTER = """
from triadlib.core.markup import joined, tag
from triadlib.widgets.model import Model, button, slider
from triadlib.widgets.panel import Panel

class Counter(Model):
    def html(self):
        add = tag("span.add", "add", data_move=1)
        return joined(tag("div", add, data_position=self.position), tag("output", self.position),
                      button("Break", "break"), slider("set", self.position, 50, "Count"),
                      tag("input", type="text", data_act="set", aria_label="Typed"))
    def do_move(self, value):
        self.position += 1
    def do_set(self, value):
        self.position = int(value)
    def do_break(self, value):
        raise ValueError("It <b>broke</b>.")
    def work_on(self):
        if 10 <= self.position < 13:
            self.position += 1
            counter._redraw()
            return True

(counter := Panel(Counter()))
"""
IMPATIENT = """() => {
  window.timeouts = [];
  AbortSignal.timeout = () => ({
    addEventListener: (_, giveUp) => (giveUp(), timeouts.push(String(giveUp))),
  });
}"""


def test_a_panel_passes_on_clicks_and_keys_and_shows_errors_as_text(lab):
    lab.run(COUNTER)
    panel = lab.page.locator(".tl-panel")
    count = panel.locator("output")
    panel.locator(".add").dblclick(delay=150)
    lab.settle()
    expect(count).to_have_text("1")
    lab.page.keyboard.press("Enter")
    expect(count).to_have_text("2")
    panel.get_by_label("Count").press("End")
    expect(count).to_have_text("50")
    panel.get_by_label("Typed").fill("7")
    lab.page.keyboard.press("Enter")
    expect(count).to_have_text("7")
    panel.get_by_label("Typed").fill("10")
    lab.page.keyboard.press("Enter")
    expect(count).to_have_text("13")  # the kernel works on by itself
    lab.click(panel.get_by_text("Break"))
    expect(panel.get_by_role("alert")).to_have_text("It <b>broke</b>.")
    lab.darken()
    lab.photograph("panel")

    # On a busy page anywidget's patience runs out before a widget has loaded.
    lab.page.evaluate(IMPATIENT)
    lab.run(COUNTER, "counter._model.position = 4; counter._redraw()")
    expect(count).to_have_text("4")
    lab.click(panel.locator(".add"))
    expect(count).to_have_text("5")
    # Whether the console hears of it depends on when the kernel's first message comes.
    assert "Failed to initialize model" in lab.page.evaluate("timeouts.join()")
