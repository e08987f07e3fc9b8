// The API's own shapes, for the scripts' JSDoc. `make check` generates them from /openapi.json.
type Api = import("../../../build/api").components["schemas"];
