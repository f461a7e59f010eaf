// Marks, in the table of contents, the section that is being read.

const links = [...document.querySelectorAll(".outline a")];
const headings = links.map((link) => document.getElementById(link.getAttribute("href")?.slice(1) ?? ""));

function follow() {
  const reached = headings.filter((heading) => heading && heading.getBoundingClientRect().top < innerHeight / 3).length;
  for (const [index, link] of links.entries()) link.ariaCurrent = index === reached - 1 ? "location" : null;
}

addEventListener("scroll", follow, { passive: true });
follow();
