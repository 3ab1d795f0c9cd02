// We cannot set browser.post_connect_cmd on someone else's server, so Browser's own
// "initial command" setting loads the style and the guide.
const folder = new URL(".", location.href);
const settings = JSON.parse(localStorage.getItem("neo4j.settings") ?? "{}");
settings.initCmd = `:style ${folder}kb.grass; :guide ${folder}guide.html`;
settings.autoComplete = false;
localStorage.setItem("neo4j.settings", JSON.stringify(settings));
location.replace(folder + location.search);
