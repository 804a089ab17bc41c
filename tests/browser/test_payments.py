from playwright.sync_api import expect

TYPE = "s => jupyterapp.shell.currentWidget.content.activeCell.model.sharedModel.setSource(s)"
HEAP = """logs, farm = Source("log", "wood", spent=True, count=1), Source("farm", "wood or clay")
tl.explore(Bill("ore ore", [logs, farm, Substitution("port", "wood wood", "ore")]))"""


def test_the_sandbox_changes_the_ways_and_the_flow(lab):
    lab.open("payments.ipynb")
    explorer = lab.page.locator(".tl-payments").first
    ways, flow = explorer.locator(".tl-pay-way"), explorer.locator(".sankey")
    expect(explorer.locator(".tl-worth")).to_have_count(3)
    expect(explorer.locator(".errorbar")).to_have_count(3)
    expect(explorer.locator(".tl-plot-box")).to_contain_text("Within reach next turn")
    explorer.locator(".scatterlayer .point").nth(1).click(force=True)
    expect(ways.nth(1)).to_have_attribute("aria-pressed", "true")
    lab.photograph("payments", explorer)
    lab.click(explorer.get_by_text("The flow of way"))
    expect(flow).to_contain_text("(spent)")

    explorer.get_by_label("Add").select_option("croupier-dice")
    lab.click(explorer.get_by_label("Turn croupier-dice"))
    expect(ways).to_have_count(1)
    expect(ways).to_contain_text("Spend nothing")
    expect(flow).to_contain_text("croupier-dice (discount)")
    for _ in range(2):
        lab.click(explorer.get_by_label("More weapons"))
    lab.click(explorer.get_by_label("Remove widow"))
    expect(explorer).to_contain_text("No way to pay")
    expect(flow).to_contain_text("missing")

    kitchen = lab.page.locator(".tl-payments").last
    expect(kitchen.locator(".tl-worth")).to_have_count(6)
    lab.darken()
    lab.photograph("kitchen", kitchen)

    lab.command("notebook:insert-cell-below")
    lab.page.evaluate(TYPE, HEAP)
    lab.command("notebook:run-cell")
    port = lab.page.locator(".tl-payments", has_text="port 2:1")
    expect(port.locator(".sankey")).to_contain_text("missing")
    lab.slow_down()
    port.get_by_label("One log more").dblclick()
    expect(port.locator(".sankey")).to_contain_text("log (spent): 3 wood")
    box = port.locator(".tl-plot-box")
    lab.as_laptop()
    lab.page.wait_for_function("box => box.layout.autosize", arg=box.element_handle())
    assert box.bounding_box()["height"] > 100
    lab.photograph("port", port)
