// Module hooks under which LangGraph's own code has another name for the internal that RENAMED names.
export async function load(url, context, next) {
  const module = await next(url, context);
  if (!/\/@langchain\/langgraph(-checkpoint)?\/dist\/.*\.js$/.test(url)) return module;
  return { ...module, source: String(module.source).replaceAll(process.env.RENAMED, "renamed") };
}
