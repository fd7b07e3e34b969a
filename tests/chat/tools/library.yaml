openapi: 3.0.3
info: {title: Library, version: 1}
servers:
  - url: "/{version}"
    variables: {version: {default: v2}}
paths:
  /shelves/{shelf}/books:
    parameters:
      - {name: shelf, in: path, required: true, schema: {type: string}}
      - {name: limit, in: query, schema: {type: string}}
    get:
      operationId: books/search
      summary: Search the books.
      description: Newest first.
      parameters:
        - $ref: "#/components/parameters/limit"
        - {name: country, in: query, description: Of printing., schema: {type: string, enum: [NO, SE, 47], nullable: true}}
        - {name: tags, in: query, explode: false, schema: {type: array, items: {$ref: "#/components/schemas/Tag"}}}
        - {name: opens, in: query, schema: {type: string, default: 18:30, pattern: "(", example: x}}
        - {name: x-api-key, in: header, schema: {type: string}}
        - {name: X-Forwarded-Host, in: header, schema: {type: string}}
        - {name: session, in: cookie, schema: {type: string}}
      responses:
        200:
          description: A page.
          content:
            application/json:
              schema:
                allOf:
                  - properties: {count: {type: integer}, total_count: {type: integer}}
                  - properties: {books: {type: array, items: {$ref: "#/components/schemas/Book"}}}
    post:
      requestBody:
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Book"}
  /books/{id}:
    get:
      operationId: book
      responses:
        200:
          content:
            application/json:
              schema: {$ref: "#/components/schemas/Book"}
  /elsewhere:
    get: {servers: [{url: "https://other.test"}]}
  /split:
    get: {parameters: [{$ref: "common.yaml#/limit"}]}
  /lost:
    get: {parameters: [{$ref: "#/components/parameters/none"}]}
  /circle:
    get: {parameters: [{$ref: "#/components/parameters/circle"}]}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-Api-Key}
  parameters:
    circle: {$ref: "#/components/parameters/circle"}
    limit: {name: limit, in: query, schema: {type: integer, minimum: 0, exclusiveMinimum: true}}
  schemas:
    Tag: &text {type: string, maxLength: 20}
    Book:
      required: [id, title]
      properties:
        id: {type: integer, readOnly: true}
        title: {<<: *text, maxLength: 99}
        year: {anyOf: [{type: integer}, {type: "null"}], description: Of printing.}
        items: {type: array, items: {$ref: "#/components/schemas/Book"}}
