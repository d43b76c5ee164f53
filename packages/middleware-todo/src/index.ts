export { createTodoListMiddleware, type Todo, type TodoListOptions } from "./todo-list-middleware.js";
