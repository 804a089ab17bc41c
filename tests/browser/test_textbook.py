from playwright.sync_api import expect


def test_a_threat_that_is_not_credible_is_picked_and_explained(lab):
    lab.open("textbook.ipynb")
    entry = lab.page.locator(".tl-policy", has_text="Incumbent")
    verdict = entry.get_by_role("status")
    expect(verdict).to_contain_text("Subgame-perfect: yes")
    lab.click(entry.locator("svg text", has_text="Fight"))
    expect(verdict).to_contain_text("Nash: no")
    entry.locator("svg text", has_text="Out").press("Enter")
    expect(verdict).to_contain_text("Nash: yes")
    expect(verdict).to_contain_text("Subgame-perfect: no")
    expect(verdict).to_contain_text("after In, Incumbent gains 2 by playing Yield instead of Fight")
    expect(verdict).to_contain_text("not credible")
    lab.photograph("threat")

    stepper = lab.page.locator(".tl-induction")
    lab.click(stepper.get_by_role("button", name="Next"))
    lab.page.keyboard.press("ArrowRight")
    expect(stepper.locator(".tl-told")).to_contain_text("After 4, Follower plays 4 and gets 16")
    lab.photograph("induction", stepper)

    quiche = lab.page.locator(".tl-policy", has_text="Receiver")
    lab.click(quiche.locator("g.node", has_text="after strong, quiche"))
    expect(quiche.get_by_role("status")).to_contain_text("Bayesian: no")
    lab.photograph("beliefs", quiche)
    quiche.get_by_label("Belief in weak").fill("1/2")
    lab.page.keyboard.press("Enter")
    expect(quiche.get_by_role("status")).to_contain_text("Bayesian: yes")
    expect(quiche.get_by_role("status")).to_contain_text("Intuitive criterion: yes")
    expect(quiche.get_by_label("Belief in strong")).to_have_value("1/2")

    table = lab.page.locator(".tl-table")
    expect(table.locator(".tl-log")).to_have_text("Row has chosen")
    for number in range(10):
        lab.click(table.locator(f"[data-move={'Cooperate' if number % 3 else 'Defect'}]"))
    expect(table).to_contain_text("Rounds 1 to 10")
    lab.photograph("repeated", table)
    plot = lab.page.locator(".js-plotly-plot")
    plot.scroll_into_view_if_needed()
    expect(plot.locator(".legendtext")).to_have_text(["Feasible", "Folk theorem", "Minmax"])
    expect(lab.page.locator(".tl-error:not(:empty)")).to_have_count(0)

    lab.darken()
    lab.page.set_viewport_size({"width": 1030, "height": 900})
    for name, shown in {"folk": plot, "repeated": table, "beliefs": quiche}.items():
        lab.photograph(f"{name}-dark", shown)
