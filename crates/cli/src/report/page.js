"use strict";
const DATA = JSON.parse(document.getElementById("data").textContent);

// Strings among the children become text nodes, so users' text is never read as markup.
function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

// Steps of the golden angle keep neighbouring groups apart, however many there are.
function groupColor(index) {
  return `hsl(${(210 + index * 137.508) % 360} 62% ${index % 2 ? 52 : 42}%)`;
}

function swatch(color) {
  return element("span", { className: "swatch", style: `background: ${color}` });
}

// Sizes a canvas in CSS pixels, sharp on dense screens, and returns its context.
function surface(canvas, width, height) {
  const density = window.devicePixelRatio || 1;
  Object.assign(canvas, { width: width * density, height: height * density });
  canvas.style.width = `${width}px`;
  const context = canvas.getContext("2d");
  context.scale(density, density);
  return context;
}
