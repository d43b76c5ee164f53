export { createBudgetMiddleware } from "./budget-middleware.js";
export type { BudgetOptions } from "./options.js";
