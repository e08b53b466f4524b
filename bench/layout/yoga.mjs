// Times one shape of shapes.go in yoga-layout, by the method of measure.go, and prints a result as JSON.
// Yoga keeps its default settings, which round to whole pixels.
import Yoga, {Align, Edge, FlexDirection, Gutter, Overflow, Wrap} from "yoga-layout";

const [shape, count] = [process.argv[2], Number(process.argv[3])];
const samples = 5, sampleTime = 30;

const styles = {
  plain() {},
  row(n) { n.setFlexDirection(FlexDirection.Row); n.setPadding(Edge.All, 4); n.setGap(Gutter.Column, 8); n.setAlignItems(Align.Center); },
  swatch(n) { n.setWidth(16); n.setHeight(16); },
  grow(n) { n.setFlexGrow(1); },
  growingRow(n) { n.setFlexGrow(1); n.setFlexDirection(FlexDirection.Row); },
  button(n) { n.setFlexDirection(FlexDirection.Row); n.setPadding(Edge.All, 4); },
  card(n) { n.setPadding(Edge.All, 4); n.setFlexGrow(1); },
  window(n) { n.setFlexDirection(FlexDirection.Row); n.setHeight(600); },
  scroller(n) { n.setFlexGrow(1); n.setOverflow(Overflow.Scroll); },
  gallery(n) { n.setFlexDirection(FlexDirection.Row); n.setFlexWrap(Wrap.Wrap); n.setGap(Gutter.All, 8); },
  picture(n) { n.setHeight(90); },
};

let root, list, labels, nodes, width;

function box(parent, style) {
  const n = Yoga.Node.create();
  style(n);
  if (parent) parent.insertChild(n, parent.getChildCount());
  nodes++;
  return n;
}

function text(parent, style, width) {
  const label = {node: box(parent, style), width};
  label.node.setMeasureFunc(() => ({width: label.width, height: 16}));
  return label;
}

const label = (parent, style, i) => labels.push(text(parent, style, 40 + i * 37 % 160));

function appendRows() {
  for (let i = 0; i < count; i++) {
    const row = box(list, styles.row);
    box(row, styles.swatch);
    label(row, styles.grow, i);
    text(box(row, styles.button), styles.plain, 30 + i % 13);
  }
}

const shapes = {
  rows() {
    root = list = box(null, styles.plain);
    appendRows();
  },
  scroller() {
    root = box(null, styles.window);
    box(root, styles.swatch);
    list = box(root, styles.scroller);
    appendRows();
  },
  nest() {
    root = list = box(null, styles.plain);
    for (let parent = root, i = 0; i < count; i++) {
      label(parent, styles.plain, i);
      parent = box(parent, i % 2 ? styles.card : styles.growingRow);
    }
  },
  gallery() {
    root = list = box(null, styles.gallery);
    for (let i = 0; i < count; i++) {
      const card = box(root, styles.card);
      box(card, styles.picture);
      label(card, styles.plain, i);
    }
  },
};

const layOut = () => root.calculateLayout(width, undefined);

function relabel(i) {
  labels[i].width ^= 1;
  labels[i].node.markDirty();
}

const edits = [
  () => {},
  round => relabel(round * 7919 % labels.length),
  () => { for (let i = 0; i < labels.length; i += 10) relabel(i); },
  round => { width = 801 + round % 100; },
  () => {
    const n = list.getChildCount(), a = Math.floor(n / 10), b = n - 1 - a;
    const [first, second] = [list.getChild(a), list.getChild(b)];
    list.removeChild(second);
    list.removeChild(first);
    list.insertChild(second, a);
    list.insertChild(first, b);
  },
];

function timed(f) {
  const start = process.cpuUsage();
  f();
  const {user, system} = process.cpuUsage(start);
  return (user + system) / 1000;
}

const median = times => times.sort((a, b) => a - b)[times.length >> 1];

function perCall(step) {
  const times = [];
  for (let calls = 1; times.length < samples;) {
    const spent = timed(() => { for (let i = 0; i < calls; i++) step(); });
    if (spent < sampleTime && times.length === 0) calls *= 2;
    else times.push(spent / calls);
  }
  return median(times);
}

const builds = [], colds = [];
let bytes;
for (let i = 0; i < samples; i++) {
  root?.freeRecursive();
  [labels, nodes, width] = [[], 0, 800];
  const before = process.memoryUsage().rss;
  builds.push(timed(shapes[shape]));
  colds.push(timed(layOut));
  bytes ??= (process.memoryUsage().rss - before) / nodes;
}
const height = list.getChild(0).getComputedHeight();
const times = edits.map(edit => {
  let round = 0;
  return perCall(() => { edit(round++); layOut(); });
});
// WebAssembly never gives memory back, so every build but the first is also a build again.
console.log(JSON.stringify({Times: [median(builds), median(builds), median(colds), ...times], Bytes: bytes, Height: height}));
