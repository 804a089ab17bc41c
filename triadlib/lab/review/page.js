// Steps through an exported review. Every position is already drawn, as `frame(number)`.

const mistakes = document.querySelector("header").dataset.mistakes.split(" ").filter(Boolean).map(Number);
let here = 0;

function go(number) {
  here = Math.min(Math.max(number, 0), frames.length - 1);
  document.querySelector("main").innerHTML = frame(here);
  document.querySelectorAll(".tl-stop").forEach((stop, n) => stop.classList.toggle("here", n === here));
}

const buttons = {
  back: () => go(here - 1),
  on: () => go(here + 1),
  mistake: () => go(mistakes.find((number) => number > here) ?? mistakes[0]),
};
addEventListener("click", ({ target }) => {
  if (target.closest("header")) buttons[target.id]?.();
  else if (target.closest(".tl-curve") && target.dataset.value) go(Number(target.dataset.value));
});
addEventListener("keydown", ({ key }) => ({ ArrowLeft: buttons.back, ArrowRight: buttons.on })[key]?.());
