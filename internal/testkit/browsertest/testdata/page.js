const output = document.querySelector("#status");
output.textContent = "scripted";
document.querySelector("#later").addEventListener("click", (event) => {
  setTimeout(() => {
    output.textContent = "clicked";
    event.target.remove();
  }, 100);
});
addEventListener("keydown", (event) => {
  if (event.ctrlKey && event.key === "s") output.textContent = "saved";
  if (event.key === "#") event.preventDefault();
});
addEventListener("beforeunload", (event) => event.preventDefault());
