SwaggerUIBundle({
  url: "/openapi.yaml",
  dom_id: "#reference",
  validatorUrl: null, // The validator badge would send the document's URL to another host.
  deepLinking: true,
  tryItOutEnabled: true,
  defaultModelsExpandDepth: 0,
});
