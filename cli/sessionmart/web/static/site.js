// What every page of the viewer does: `/` goes to the search box, and a menu applies itself.

addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.matches("input, select")) return;
  event.preventDefault();
  const box = document.getElementById("search");
  if (box.checkVisibility()) box.select();
  else location.href = "search";
});

for (const form of document.querySelectorAll("form.filters")) {
  // Arrow keys change a closed menu at every press, so only a pointer's choice is taken as final.
  let isPointed = false;
  form.onpointerdown = () => (isPointed = true);
  form.onkeydown = () => (isPointed = false);
  form.onchange = ({ target }) => isPointed && target.matches("select, [type=checkbox]") && form.requestSubmit();
  form.onformdata = ({ formData }) => {
    for (const [name, value] of [...formData]) if (!value) formData.delete(name);
  };
  // After Back, the controls must show the filters of the list that is on the page.
  addEventListener("pageshow", ({ persisted }) => persisted && form.reset());
}
