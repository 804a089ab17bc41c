// After Run All, the last cell is the active one. A board there brings itself wholly into sight.

if (!customElements.get("tl-arrival")) {
  customElements.define("tl-arrival", class extends HTMLElement {
    connectedCallback() {
      const panel = this.closest(".tl-panel");
      if (!panel) return;
      const sized = new ResizeObserver(() => {
        if (!panel.offsetHeight) return;
        sized.disconnect();
        if (panel.closest(".jp-Cell.jp-mod-active")) panel.scrollIntoView({ block: "nearest" });
      });
      sized.observe(panel);
    }
  });
}
