// The front page: who it is for, what you will build, and what to take home.

import { downloadLink } from "./downloads.ts";
import { escapeHtml } from "./html.ts";
import { listingHtml } from "./listing-html.ts";
import { linkTo } from "./reading-order.ts";
import type { Entry, Page, SiteMap } from "./site-map.ts";

const FRONT: Entry = {
  path: "",
  title: "The Missing Stages",
  summary: "A course on geometry shaders and the other parts of Direct3D that WebGPU leaves out, " +
    "with live demos and tested code.",
};

const INSPECTOR_SECTION = "the-split-as-a-geometry-shader";

export function frontPage(site: SiteMap): Page {
  const body = `${hero(site)}
${readers(site)}
<section>
<h2 id="chapters">What you will build</h2>
<ol class="cards">
${site.chapters.map(card).join("\n")}
</ol>
</section>
${tools(site)}
${downloads(site)}
<div class="columns">
${shelf("porting", "Porting guide", site.porting)}
${shelf("reference", "Reference", site.reference)}
</div>`;
  return { entry: FRONT, root: "./", body, outline: [] };
}

function hero({ chapters: [first], downloads: { course } }: SiteMap): string {
  return `<header class="hero">
<div>
<p class="eyebrow">A course in WebGPU</p>
<h1>The <em>Missing</em> Stages</h1>
<p class="lead">Direct3D can turn one triangle into many, halfway through a draw. WebGPU has no such
stage. Learn how geometry shaders work, build the stage yourself, and find out when you are better
off without it.</p>
<p class="actions">
<a class="button" href="${escapeHtml(first.path)}">Begin with chapter ${first.number}</a>
<span>${downloadLink(course, "", "Download the course")}</span>
</p>
</div>
<img src="assets/cover.svg" width="480" height="400" alt="A triangle split into sixteen, with the middle one missing.">
</header>`;
}

function readers(site: SiteMap): string {
  const [first] = site.chapters;
  const opening = site.opening.map(link).join(", then ");
  return `<section>
<h2 id="readers">Who it is for</h2>
<div class="readers">
<div><h3>You can draw a triangle</h3>
<p>And you know what a matrix does. Each lesson builds its effect from an empty file,
in plain WebGPU. Begin with ${link(first)}.</p></div>
<div><h3>You are new to WebGPU</h3>
<p>The opening pages explain every call that the chapters use. Read ${opening}.</p></div>
<div><h3>You have code to port</h3>
<p>Each lesson sets the HLSL beside the WGSL. Start from
${linkTo(site, "direct3d-to-webgpu/", "Direct3D")} or ${
    linkTo(site, "opengl-to-webgpu/", "OpenGL")
  },
or paste your own shader into ${linkTo(site, "playground/", "the playground")}.</p></div>
</div>
</section>`;
}

function tools(site: SiteMap): string {
  const [first] = site.chapters;
  const last = first.second ?? first;
  // Chapter 1 introduces the inspector. A build may leave it out; any opening demo has one too.
  const inspector = first.number === 1 ? `${last.path}#${INSPECTOR_SECTION}` : first.path;
  return `<section>
<h2 id="tools">Learn by taking it apart</h2>
<div class="tools">
<div class="card"><h3><a href="${escapeHtml(last.path)}#exercises">Exercises</a></h3>
<p>Five a chapter: complete a shader, port one, find its bug, or write the WebGPU calls yourself.
The check runs your code, and tells you which mistake you made.</p></div>
<div class="card"><h3><a href="${escapeHtml(inspector)}">Inspector</a></h3>
<p>Pick a primitive in a demo and step through what it emits, vertex by vertex, as read back from
the GPU. Edit the shader and look again.</p></div>
<div class="card"><h3>${linkTo(site, "playground/", "Playground")}</h3>
<p>Write a geometry shader of your own in WGSL or HLSL, run it on a choice of meshes, and share it
as a link.</p></div>
</div>
</section>`;
}

function downloads(site: SiteMap): string {
  const { course, library } = site.downloads;
  const setUp = linkTo(site, "before-you-start/#get-the-course", "Set it up");
  return `<section>
<h2 id="downloads">Take it home</h2>
<div class="downloads">
<div><h3>The course</h3>
<p>Every lesson, program and exercise, to run in a terminal. It needs no GPU, and installs what is
missing. ${setUp}.</p>
<p>${downloadLink(course, "", "Download the course")}</p>
${terminal(`unzip ${course.name}`, `cd ${course.name.replace(/\.zip$/, "")}`, "./course chapter 1")}
</div>
<div><h3>The library</h3>
<p>The geometry stage and the HLSL translator, for a project of your own. It has no dependencies.
<a href="source/docs/geometry-stage.md/">Read its reference</a>.</p>
<p>${downloadLink(library, "", "Download the library")}</p>
${terminal(`npm install ./${library.name}`)}
</div>
</div>
</section>`;
}

function terminal(...commands: string[]): string {
  const lines = commands.map((command) => ({ html: escapeHtml(command) }));
  return listingHtml({ lines, language: "sh", caption: "Terminal" });
}

function card(chapter: Entry): string {
  const still = chapter.still === undefined
    ? ""
    : `<img src="${escapeHtml(chapter.still)}" width="1200" height="675" alt="">`;
  return `<li class="card">
${still}
<p class="eyebrow">Chapter ${chapter.number}</p>
<h3>${link(chapter)}</h3>
<p>${escapeHtml(chapter.summary)}</p>
</li>`;
}

function shelf(id: string, heading: string, entries: Entry[]): string {
  if (entries.length === 0) return "";
  const item = (entry: Entry): string =>
    `<li>${link(entry)}<p>${escapeHtml(entry.summary)}</p></li>`;
  return `<section>
<h2 id="${id}">${heading}</h2>
<ol class="shelf">
${entries.map(item).join("\n")}
</ol>
</section>`;
}

function link({ path, title }: Entry): string {
  return `<a href="${escapeHtml(path)}">${escapeHtml(title)}</a>`;
}
