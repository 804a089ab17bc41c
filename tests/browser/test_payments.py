from playwright.sync_api import expect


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
