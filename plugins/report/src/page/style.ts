/** A tone's class sets `--tone` and `--wash`, and whatever is inside takes its colours from those. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #fbfaf8; --card: #fff; --ink: #1c2127; --soft: #59626d; --rule: #e2e0db; --code: #f1efeb; --link: #0b57b0;
  --good: #176b3a; --good-wash: #e8f5ec; --good-word: #b9e6c7;
  --warn: #845400; --warn-wash: #fdf3da;
  --bad: #b3261e; --bad-wash: #fcecea; --bad-word: #f7c4be;
  --mono: ui-monospace, "SF Mono", "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #121518; --card: #191d21; --ink: #e7e9ec; --soft: #a0a9b4; --rule: #2d333a; --code: #252a30; --link: #86b9f7;
    --good: #6fd396; --good-wash: #14281d; --good-word: #1f5334;
    --warn: #eec166; --warn-wash: #2d2511;
    --bad: #ff9a90; --bad-wash: #321a19; --bad-word: #6a2a26;
  }
}
.plain { --tone: var(--soft); --wash: var(--code) }
.good { --tone: var(--good); --wash: var(--good-wash) }
.warn { --tone: var(--warn); --wash: var(--warn-wash) }
.bad { --tone: var(--bad); --wash: var(--bad-wash) }

* { box-sizing: border-box; margin: 0 }
html { scroll-padding-top: 6.5rem; -webkit-text-size-adjust: 100% }
body { background: var(--page); color: var(--ink); font: 1rem/1.5 system-ui, -apple-system, "Segoe UI", sans-serif; overflow-wrap: anywhere }
ul { padding: 0; list-style: none }
a { color: var(--link); text-underline-offset: .18em }
:focus-visible { outline: 2px solid var(--link); outline-offset: 2px; border-radius: 4px }
code, pre, .path { font-family: var(--mono); font-size: .86em }
code { background: var(--code); border-radius: 4px; padding: .1em .35em }
pre { white-space: pre-wrap; background: var(--code); border-radius: 6px; padding: .75rem 1rem; margin-top: .6rem; font-size: .8rem; tab-size: 4 }
summary { cursor: pointer }
.column { max-width: 66rem; margin-inline: auto; padding-inline: clamp(1rem, 4vw, 2rem) }

header { background: linear-gradient(var(--wash), var(--page)); border-top: 5px solid var(--tone); padding: 1.25rem 0 1.75rem }
.masthead { display: flex; justify-content: space-between; color: var(--soft); font-size: .82rem; margin-bottom: 2rem }
.masthead span { font-weight: 700; letter-spacing: .14em; text-transform: uppercase }
h1 { font-size: clamp(1.2rem, 3vw, 1.5rem); line-height: 1.3; font-weight: 600; letter-spacing: -.01em }
.verdict { display: flex; align-items: center; gap: .35em; margin-bottom: .35em; color: var(--tone); font-size: clamp(1.9rem, 6vw, 2.6rem); font-weight: 750; letter-spacing: -.025em }
.verdict .mark { font-size: .55em; background: var(--tone); color: var(--page) }
.meaning { color: var(--soft); margin-top: .4rem }
.causes { margin-top: 1rem; border-left: 3px solid var(--tone); padding-left: .9rem; display: grid; gap: .25rem }
.request { margin-top: .9rem; font-size: .9rem }
.request summary { color: var(--soft); width: fit-content; padding-block: .15rem }
.figures { display: flex; flex-wrap: wrap; gap: 1px; margin-top: 1.6rem; background: var(--rule); border: 1px solid var(--rule); border-radius: 10px; overflow: hidden }
.figures div { flex: 1 1 9rem; background: var(--card); padding: .7rem 1rem }
dt, h3 { color: var(--soft); font-size: .75rem; font-weight: 600; letter-spacing: .06em; text-transform: uppercase }
dd { color: var(--soft); font-size: .85rem }
dd strong { color: var(--ink); font-size: 1.35rem; font-weight: 650; font-variant-numeric: tabular-nums }
dd strong:not(.plain) { color: var(--tone) }

nav { position: sticky; top: 0; z-index: 2; background: var(--page); border-bottom: 1px solid var(--rule) }
nav ul { display: flex; flex-wrap: wrap; gap: 0 1.5rem }
nav a { display: block; padding: .6rem 0; color: var(--soft); font-size: .9rem; font-weight: 500; text-decoration: none }
nav a:hover { color: var(--ink); box-shadow: 0 -2px 0 var(--ink) inset }
section { margin-top: 2.5rem }
h2 { font-size: 1.15rem; font-weight: 650; margin-bottom: .75rem }
h3 { margin: 1.4rem 0 .5rem }
footer.column { margin-block: 3rem 2.5rem; color: var(--soft); font-size: .82rem }

.rows, .tracks, .file, .reach { background: var(--card); border: 1px solid var(--rule); border-radius: 10px }
.rows > li { display: flex; align-items: baseline; gap: .75rem; padding: .75rem 1rem }
.rows > li + li { border-top: 1px solid var(--rule) }
.rows > li > div { flex: 1; min-width: 0 }
.rows > li > .tag, .note > .tag { min-width: 4.4rem; text-align: center }
.aside { color: var(--soft); font-size: .86rem }
p.aside { margin-top: .15rem }
section > .aside { margin-top: .6rem }
.aside > code { color: var(--ink) }
code + .fact, code + .aside { margin-left: .6rem }
.fact + .fact::before { content: "·" / ""; margin-inline: .5em }
.aside > .fact:not(:first-child) { display: inline-block }
.fact.path { font-size: .92em }
.mark { flex: none; display: inline-grid; place-items: center; width: 1.6em; height: 1.6em; border-radius: 50%; background: var(--wash); color: var(--tone); font-size: .8rem; font-weight: 700; line-height: 1 }
.tag { flex: none; max-width: 100%; border-radius: 1em; padding: .08rem .55rem; background: var(--wash); color: var(--tone); font: 600 .74rem/1.6 system-ui, sans-serif }
.path > span { color: var(--soft); font-weight: 400 }

.file + .file { margin-top: .75rem }
.file { overflow: clip }
.file summary { display: flex; flex-wrap: wrap; align-items: center; gap: .25rem .6rem; padding: .6rem 1rem .6rem 2.1rem; position: relative; font-weight: 600; outline-offset: -2px }
.file summary::-webkit-details-marker { display: none }
.file summary::before { content: ""; position: absolute; left: 1rem; top: 1.05rem; width: .42rem; height: .42rem; border: solid var(--soft); border-width: 0 2px 2px 0; rotate: -45deg }
.file[open] summary::before { rotate: 45deg }
.counts { margin-left: auto; font: 500 .8rem var(--mono); white-space: nowrap }
.counts span { color: var(--tone) }
.why { padding: 0 1rem .6rem 2.1rem; color: var(--soft); font-size: .9rem }
.hunk { border-top: 1px solid var(--rule) }
.hunk + .hunk { border-top: 6px double var(--rule) }
.line { display: grid; grid-template-columns: 3.1rem 3.1rem 1.4rem minmax(0, 1fr); font: .8rem/1.6 var(--mono) }
.line i { font-style: normal; color: var(--soft); text-align: right; padding-right: .5rem; user-select: none }
.line b { font-weight: 400; text-align: center; user-select: none }
.line code { background: none; padding: 0 .75rem 0 0; font: inherit; white-space: pre-wrap; tab-size: 4 }
.line.added { background: var(--good-wash) } .line.added b { color: var(--good) }
.line.removed { background: var(--bad-wash) } .line.removed b { color: var(--bad) }
.seen { color: var(--tone) }
.said { float: right; max-width: 50%; margin-left: .75rem; padding: 0 .5rem; border-radius: 1em; background: var(--card); color: var(--tone); font: 600 .72rem/1.75 system-ui, sans-serif; white-space: normal; user-select: none }
ins, del { text-decoration: none; border-radius: 2px }
ins { background: var(--good-word) } del { background: var(--bad-word) }
.note { display: flex; align-items: baseline; gap: .7rem; margin: .5rem .75rem; padding: .55rem .8rem; background: var(--card); border: 1px solid var(--rule); border-left: 4px solid var(--tone); border-radius: 6px; font-size: .9rem }
.note:target { outline: 2px solid var(--tone) }

.tracks { padding: .45rem 1rem }
.tracks li { display: grid; grid-template-columns: 10rem minmax(0, 1fr) 5.5rem; align-items: center; gap: 0 .75rem; padding: .35rem 0 }
.tracks .name { display: flex; align-items: center; gap: .55rem; font-size: .92rem; font-weight: 550 }
.tracks .aside { grid-column: 2 / 4; margin: 0; font-size: .8rem }
.track { position: relative; height: .6rem; border-radius: 3px; background: var(--code) }
.bar { position: absolute; inset-block: 0; left: min(var(--from), 100% - 4px); width: max(var(--for), 4px); border-radius: 3px; background: var(--tone) }
.bar.bad { background: repeating-linear-gradient(-45deg, var(--tone) 0 4px, var(--bad-word) 4px 6px) }
.spent { color: var(--soft); font-size: .82rem; text-align: right; font-variant-numeric: tabular-nums }

.reach { --row: 2.3rem; display: flex; align-items: end; padding: 1rem }
.reach > div { flex: 1; min-width: 0 }
.reach h3 { margin: 0 0 .4rem }
.reach ul, .reach svg { height: calc(var(--rows) * var(--row)) }
.reach svg { flex: none; width: clamp(3rem, 8vw, 6rem) }
.reach ul { display: flex; flex-direction: column; justify-content: center }
.reach li { height: var(--row); display: flex; align-items: center }
.reach path { fill: none; stroke: var(--soft); stroke-opacity: .6; stroke-width: 1.25; vector-effect: non-scaling-stroke }
.reach .inferred { stroke-dasharray: 4 3 }
.node { flex: 1; min-width: 0; display: flex; align-items: center; justify-content: space-between; gap: .4rem; padding: .2rem .6rem; border: 1px solid var(--rule); border-radius: 6px; font-size: .92rem }
.node a { min-width: 0; flex: 1; color: inherit; text-decoration: none }
.node .path { display: flex; min-width: 0; white-space: nowrap; overflow: hidden; line-height: 1.5rem }
.node .path span { overflow: hidden; text-overflow: ellipsis }
.node.changed { border-color: var(--link); box-shadow: 0 0 0 1px var(--link) inset; font-weight: 600 }

@media (max-width: 42rem) {
  html { scroll-padding-top: 1rem }
  nav { position: static } nav ul { gap: 0 1.1rem } nav a { padding: .35rem 0 }
  .masthead { margin-bottom: 1.25rem }
  .line { grid-template-columns: 2.4rem 1rem minmax(0, 1fr); font-size: .74rem }
  .line:not(.removed) i:first-child, .line.removed i + i { display: none }
  .note, .rows > li:has(> .tag) { flex-direction: column; gap: .3rem }
  .tracks li { grid-template-columns: minmax(0, 1fr) auto; gap: .25rem .75rem }
  .track, .tracks .aside { grid-column: 1 / 3; order: 1 }
  .reach { display: block } .reach svg { display: none } .reach ul { height: auto } .reach ul:not(:empty) { margin-bottom: .6rem }
}
@media print { nav { display: none } .rows > li, .line { break-inside: avoid } }
`;
