openapi: 3.1.0
info:
  title: Perceptron service
  version: 0.1.0
  description: 'Trains, stores and serves perceptrons, with results that match a hand calculation.


    A service on loopback that has never had a key is open to local clients. Any other needs

    `Authorization: Bearer KEY`, with the scope that each operation lists.'
paths:
  /train:
    post:
      operationId: train
      tags:
      - training
      summary: Train a perceptron
      description: 'Responds with 201 if the run ends within `wait` seconds, 202 if it continues as a
        job, and 200 with `save=false`.


        With a file as the body, or as the form field `file`, the fields of the JSON body go in the query
        string or the form.'
      security:
      - key:
        - write
      - {}
      parameters:
      - name: wait
        in: query
        description: Seconds to wait for the run to end.
        schema:
          default: 10
          maximum: 60
          minimum: 0
          type: number
      - name: limit
        in: query
        description: The maximum number of items on a page.
        schema:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
      - name: history_after
        in: query
        description: The included history starts after this epoch.
        schema:
          default: 0
          maximum: 1000000000000000
          minimum: 0
          type: integer
      - name: steps_after
        in: query
        description: The included steps start after this step.
        schema:
          default: 0
          maximum: 1000000000000000
          minimum: 0
          type: integer
      - name: updated
        in: query
        description: True lists only the steps that made an update.
        schema:
          default: false
          type: boolean
      - name: label
        in: query
        description: The label column, by name or 0-based index. In training the default is the column
          named label, class or target, or a first column named y, else the last column.
        schema:
          type: string
      - name: features
        in: query
        description: 'The feature columns, comma-separated, by name or 0-based index. Default: all columns
          except the label and row names.'
        schema:
          type: string
      - name: ignore
        in: query
        description: Columns to exclude, comma-separated, by name or 0-based index.
        schema:
          type: string
      - name: header
        in: query
        description: 'Whether the first row is a header. Default: inferred from its cells.'
        schema:
          type: boolean
      - name: missing
        in: query
        description: 'How to handle a training row with a missing value (an empty cell, NA or ?): `refuse`
          rejects the file; `drop` drops the row and counts it. By default "refuse".'
        schema:
          enum:
          - refuse
          - drop
          type: string
      - name: delimiter
        in: query
        description: 'The cell delimiter; `space` means any run of spaces and tabs. Default: inferred
          from the first rows.'
        schema:
          enum:
          - comma
          - semicolon
          - tab
          - pipe
          - space
          type: string
      - name: decimal
        in: query
        description: 'The decimal separator; the other character is then the thousands separator. Default:
          inferred from the first rows.'
        schema:
          enum:
          - point
          - comma
          type: string
      - name: encoding
        in: query
        description: 'The text encoding. Default: the charset in the file''s Content-Type, else UTF-8.
          A byte-order mark overrides both.'
        schema:
          enum:
          - utf-8
          - utf-16
          - latin-1
          - mac-roman
          - windows-1250
          - windows-1251
          - windows-1252
          - windows-1253
          - windows-1254
          - windows-1255
          - windows-1256
          - windows-1257
          - shift_jis
          - euc-kr
          - gb18030
          - big5
          type: string
      - name: label_case
        in: query
        description: 'How to handle labels that differ only by case, inner whitespace or a trailing period:
          `refuse` rejects the file; `merge` uses the first variant; `keep` keeps them distinct. By default
          "refuse".'
        schema:
          enum:
          - refuse
          - merge
          - keep
          type: string
      - name: Idempotency-Key
        in: header
        description: A repeat with the same key gives the same model.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Train'
          text/csv:
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
                max_epochs:
                  description: The maximum number of passes over the rows. By default 1000.
                  maximum: 1000000
                  minimum: 1
                  type: integer
                learning_rate:
                  description: The rate η. By default 1.0.
                  exclusiveMinimum: 0
                  maximum: 1
                  type: number
                tie:
                  description: What a score of exactly 0 means. `mistake` always updates in training,
                    and predicts the positive class afterwards. By default "positive".
                  enum:
                  - positive
                  - negative
                  - mistake
                  type: string
                fit_bias:
                  description: False leaves the bias at `initial_bias`, where it still counts. By default
                    true.
                  type: boolean
                arithmetic:
                  description: '`auto` is `exact` whenever the numbers are short enough decimals. By default
                    "auto".'
                  enum:
                  - auto
                  - exact
                  - float64
                  type: string
                seed:
                  description: Determines the orders of `shuffle`. By default 0.
                  exclusiveMaximum: 9007199254740992
                  minimum: 0
                  type: integer
                update:
                  description: '`error` multiplies the step by the distance between the two labels. By
                    default "sign".'
                  enum:
                  - sign
                  - error
                  type: string
                keep:
                  description: '`best`: of the weights at each epoch''s end, those with the fewest training
                    errors. `average`: the mean over all steps. By default "last".'
                  enum:
                  - last
                  - best
                  - average
                  type: string
                multiclass:
                  description: How three classes or more are learned. By default "one_vs_rest".
                  enum:
                  - one_vs_rest
                  - argmax
                  type: string
                degree:
                  description: 2 or 3 adds products of features. By default 1.
                  maximum: 3
                  minimum: 1
                  type: integer
                standardize:
                  description: Train on z-scores. The weights are reported for raw inputs. By default
                    false.
                  type: boolean
                name:
                  description: Makes the model this name's next version.
                  pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$
                  type: string
                initial_model:
                  description: A stored model to continue from, with its classes, encoder and rule.
                  type: string
                save:
                  description: False returns a short run's result and stores nothing. By default true.
                  type: boolean
              required:
              - file
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        '201':
          description: Created
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        '202':
          description: Accepted
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: Request Timeout
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /predict:
    post:
      operationId: predict
      tags:
      - predicting
      summary: Predict each row's class
      description: With a file as the body, or as the form field `file`, the fields of the JSON body go
        in the query string or the form.
      security:
      - key:
        - predict
      - {}
      parameters:
      - name: label
        in: query
        description: The label column, by name or 0-based index. In training the default is the column
          named label, class or target, or a first column named y, else the last column.
        schema:
          type: string
      - name: features
        in: query
        description: 'The feature columns, comma-separated, by name or 0-based index. Default: all columns
          except the label and row names.'
        schema:
          type: string
      - name: ignore
        in: query
        description: Columns to exclude, comma-separated, by name or 0-based index.
        schema:
          type: string
      - name: header
        in: query
        description: 'Whether the first row is a header. Default: inferred from its cells.'
        schema:
          type: boolean
      - name: missing
        in: query
        description: 'How to handle a training row with a missing value (an empty cell, NA or ?): `refuse`
          rejects the file; `drop` drops the row and counts it. By default "refuse".'
        schema:
          enum:
          - refuse
          - drop
          type: string
      - name: delimiter
        in: query
        description: 'The cell delimiter; `space` means any run of spaces and tabs. Default: inferred
          from the first rows.'
        schema:
          enum:
          - comma
          - semicolon
          - tab
          - pipe
          - space
          type: string
      - name: decimal
        in: query
        description: 'The decimal separator; the other character is then the thousands separator. Default:
          inferred from the first rows.'
        schema:
          enum:
          - point
          - comma
          type: string
      - name: encoding
        in: query
        description: 'The text encoding. Default: the charset in the file''s Content-Type, else UTF-8.
          A byte-order mark overrides both.'
        schema:
          enum:
          - utf-8
          - utf-16
          - latin-1
          - mac-roman
          - windows-1250
          - windows-1251
          - windows-1252
          - windows-1253
          - windows-1254
          - windows-1255
          - windows-1256
          - windows-1257
          - shift_jis
          - euc-kr
          - gb18030
          - big5
          type: string
      - name: label_case
        in: query
        description: 'How to handle labels that differ only by case, inner whitespace or a trailing period:
          `refuse` rejects the file; `merge` uses the first variant; `keep` keeps them distinct. By default
          "refuse".'
        schema:
          enum:
          - refuse
          - merge
          - keep
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Predict'
          text/csv:
            schema:
              type: string
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
                model:
                  description: An id, `name`, `name:3` or `name@alias`.
                  type: string
                explain:
                  description: Adds `angles` and `distances`. By default false.
                  type: boolean
              required:
              - file
              - model
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Predictions'
            text/csv:
              schema:
                type: string
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: Request Timeout
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /models:
    get:
      operationId: list_models
      tags:
      - models
      summary: List models, newest first
      security:
      - key:
        - read
      - {}
      parameters:
      - name: name
        in: query
        schema:
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$
          type: string
      - name: state
        in: query
        schema:
          enum:
          - queued
          - running
          - finished
          - failed
          - cancelled
          type: string
      - name: status
        in: query
        schema:
          enum:
          - converged
          - oscillating
          type: string
      - name: after
        in: query
        description: Older than this id.
        schema:
          pattern: ^[0-9a-f]{32}$
          type: string
      - name: limit
        in: query
        description: The maximum number of items on a page.
        schema:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Models'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    post:
      operationId: store_model
      tags:
      - models
      summary: Store a model from its weights
      description: A model's own JSON is accepted, and the copy predicts identically. Its run is not copied.
      security:
      - key:
        - write
      - {}
      parameters:
      - name: Idempotency-Key
        in: header
        description: A repeat with the same key gives the same model.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewModel'
      responses:
        '201':
          description: Created
          headers:
            Location:
              schema:
                type: string
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: Request Timeout
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /models/{ref}:
    get:
      operationId: get_model
      tags:
      - models
      summary: Get a model
      security:
      - key:
        - read
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      - name: wait
        in: query
        description: Seconds to wait for the run to end.
        schema:
          default: 0
          maximum: 60
          minimum: 0
          type: number
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: delete_model
      tags:
      - models
      summary: Delete a model, with its rows and history
      description: A bare name with several versions is rejected, and so is a model that an alias points
        at.
      security:
      - key:
        - write
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      responses:
        '204':
          description: No Content
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /models/{ref}/aliases:
    get:
      operationId: list_aliases
      tags:
      - models
      summary: List the aliases of all versions of this model's name
      security:
      - key:
        - read
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      - name: after
        in: query
        description: Start after this alias.
        schema:
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$
          type: string
      - name: limit
        in: query
        description: The maximum number of items on a page.
        schema:
          default: 100
          maximum: 1000
          minimum: 1
          type: integer
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Aliases'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /models/{ref}/aliases/{alias}:
    put:
      operationId: set_alias
      tags:
      - models
      summary: Point `name@alias` at this version
      security:
      - key:
        - write
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      - name: alias
        in: path
        required: true
        description: The alias.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$
        example: production
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Alias'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
    delete:
      operationId: remove_alias
      tags:
      - models
      summary: Remove an alias from this model's name
      security:
      - key:
        - write
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      - name: alias
        in: path
        required: true
        description: The alias.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$
        example: production
      responses:
        '204':
          description: No Content
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /models/{ref}/boundary.svg:
    get:
      operationId: draw_boundary
      tags:
      - pictures
      summary: Draw the training rows and the boundary
      description: Features that are not on an axis are held at their means.
      security:
      - key:
        - read
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      - name: features
        in: query
        description: 'The features on the x and y axes, comma-separated, by name or by index from 0. Default:
          the first two.'
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            image/svg+xml:
              schema:
                type: string
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /models/{ref}/cancel:
    post:
      operationId: cancel_run
      tags:
      - models
      summary: Stop a queued or running run
      security:
      - key:
        - write
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Model'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /models/{ref}/history:
    get:
      operationId: get_history
      tags:
      - runs
      summary: List each epoch's mistakes and the weights at its end
      security:
      - key:
        - read
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      - name: after
        in: query
        description: Start after this epoch.
        schema:
          default: 0
          maximum: 1000000000000000
          minimum: 0
          type: integer
      - name: limit
        in: query
        description: The maximum number of items on a page.
        schema:
          maximum: 1000
          minimum: 1
          type: integer
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/History'
            text/csv:
              schema:
                type: string
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /models/{ref}/history.svg:
    get:
      operationId: draw_history
      tags:
      - pictures
      summary: Draw the mistakes of each epoch
      security:
      - key:
        - read
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      responses:
        '200':
          description: OK
          content:
            image/svg+xml:
              schema:
                type: string
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /models/{ref}/separability:
    get:
      operationId: get_separability
      tags:
      - runs
      summary: Get a separator of the rows, or the rows that prove that none exists
      security:
      - key:
        - read
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Separability'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /models/{ref}/steps:
    get:
      operationId: get_steps
      tags:
      - runs
      summary: List each visit to a row, with its score, prediction and update
      security:
      - key:
        - read
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      - name: after
        in: query
        description: Start after this step.
        schema:
          default: 0
          maximum: 1000000000000000
          minimum: 0
          type: integer
      - name: limit
        in: query
        description: The maximum number of items on a page.
        schema:
          maximum: 1000
          minimum: 1
          type: integer
      - name: epoch
        in: query
        description: Only this epoch.
        schema:
          maximum: 1000000000000000
          minimum: 1
          type: integer
      - name: updated
        in: query
        description: True lists only the steps that made an update.
        schema:
          default: false
          type: boolean
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Steps'
            text/csv:
              schema:
                type: string
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /grade:
    post:
      operationId: grade
      tags:
      - grading
      summary: Grade one answer, or a class's
      description: Nothing is stored, and no expected value is shown unless `reveal` is true.
      security:
      - key:
        - grade
      - {}
      parameters:
      - name: format
        in: query
        description: Gives each result as that platform's results file.
        schema:
          enum:
          - gradescope
          - prairielearn
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Submission'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                anyOf:
                - $ref: '#/components/schemas/Grade'
                - $ref: '#/components/schemas/Grades'
        '400':
          description: Bad Request
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '404':
          description: Not Found
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '408':
          description: Request Timeout
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '409':
          description: Conflict
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '413':
          description: Content Too Large
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '429':
          description: Too Many Requests
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /exercises:
    get:
      operationId: get_exercise
      tags:
      - grading
      summary: Generate a problem that is short enough to solve by hand
      description: The same parameters give the same problem in every release.
      security:
      - key:
        - grade
      - {}
      parameters:
      - name: seed
        in: query
        description: Any text, such as a student's id.
        required: true
        schema:
          maxLength: 200
          minLength: 1
          type: string
      - name: kind
        in: query
        schema:
          default: separable
          enum:
          - separable
          - inseparable
          type: string
      - name: rows
        in: query
        schema:
          default: 5
          maximum: 20
          minimum: 4
          type: integer
      - name: features
        in: query
        schema:
          default: 2
          maximum: 6
          minimum: 1
          type: integer
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Assignment'
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /v2:
    get:
      operationId: server_metadata
      tags:
      - inference
      summary: Describe the server
      security:
      - key:
        - predict
      - {}
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServerMetadata'
        '400':
          description: Bad Request
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '401':
          description: Unauthorized
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '403':
          description: Forbidden
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '503':
          description: Service Unavailable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
  /v2/health/live:
    get:
      operationId: server_live
      tags:
      - inference
      summary: Check that the process responds
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Liveness'
        '400':
          description: Bad Request
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
  /v2/health/ready:
    get:
      operationId: server_ready
      tags:
      - inference
      summary: Check that the database accepts writes
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServerReadiness'
        '400':
          description: Bad Request
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '503':
          description: Service Unavailable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
  /v2/models/{ref}:
    get:
      operationId: model_metadata
      tags:
      - inference
      summary: Describe a model's tensors, and list its name's versions
      security:
      - key:
        - predict
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ModelMetadata'
        '400':
          description: Bad Request
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '401':
          description: Unauthorized
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '403':
          description: Forbidden
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '404':
          description: Not Found
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '503':
          description: Service Unavailable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
  /v2/models/{ref}/infer:
    post:
      operationId: infer
      tags:
      - inference
      summary: Predict, from JSON or binary tensors
      security:
      - key:
        - predict
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      - name: Inference-Header-Content-Length
        in: header
        description: With binary tensors, the length of the JSON that they follow.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InferenceRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceResponse'
            application/octet-stream:
              schema:
                type: string
        '400':
          description: Bad Request
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '401':
          description: Unauthorized
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '403':
          description: Forbidden
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '404':
          description: Not Found
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '408':
          description: Request Timeout
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '413':
          description: Content Too Large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '429':
          description: Too Many Requests
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '503':
          description: Service Unavailable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
  /v2/models/{ref}/ready:
    get:
      operationId: model_ready
      tags:
      - inference
      summary: Check that a model can predict
      security:
      - key:
        - predict
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
        '400':
          description: Bad Request
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '401':
          description: Unauthorized
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '403':
          description: Forbidden
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '404':
          description: Not Found
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '503':
          description: Service Unavailable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
  /v2/models/{ref}/versions/{version}:
    get:
      operationId: version_metadata
      tags:
      - inference
      summary: Describe a model's tensors, and list its name's versions
      security:
      - key:
        - predict
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      - name: version
        in: path
        required: true
        description: From 1.
        schema:
          type: string
          pattern: ^[0-9]{1,9}$
        example: '1'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ModelMetadata'
        '400':
          description: Bad Request
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '401':
          description: Unauthorized
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '403':
          description: Forbidden
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '404':
          description: Not Found
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '503':
          description: Service Unavailable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
  /v2/models/{ref}/versions/{version}/infer:
    post:
      operationId: infer_with_version
      tags:
      - inference
      summary: Predict, from JSON or binary tensors
      security:
      - key:
        - predict
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      - name: version
        in: path
        required: true
        description: From 1.
        schema:
          type: string
          pattern: ^[0-9]{1,9}$
        example: '1'
      - name: Inference-Header-Content-Length
        in: header
        description: With binary tensors, the length of the JSON that they follow.
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/InferenceRequest'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceResponse'
            application/octet-stream:
              schema:
                type: string
        '400':
          description: Bad Request
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '401':
          description: Unauthorized
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '403':
          description: Forbidden
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '404':
          description: Not Found
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '408':
          description: Request Timeout
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '413':
          description: Content Too Large
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '429':
          description: Too Many Requests
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '503':
          description: Service Unavailable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
  /v2/models/{ref}/versions/{version}/ready:
    get:
      operationId: version_ready
      tags:
      - inference
      summary: Check that a model can predict
      security:
      - key:
        - predict
      - {}
      parameters:
      - name: ref
        in: path
        required: true
        description: An id, a name (its newest finished version), `name:3` or `name@alias`.
        schema:
          type: string
          pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}(:[0-9]{1,9}|@[A-Za-z0-9][A-Za-z0-9_.-]{0,63})?$
        example: and
      - name: version
        in: path
        required: true
        description: From 1.
        schema:
          type: string
          pattern: ^[0-9]{1,9}$
        example: '1'
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Readiness'
        '400':
          description: Bad Request
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '401':
          description: Unauthorized
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '403':
          description: Forbidden
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '404':
          description: Not Found
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '409':
          description: Conflict
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
        '503':
          description: Service Unavailable
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/InferenceError'
  /health/live:
    get:
      operationId: live
      tags:
      - operations
      summary: Check that the process responds
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /health/ready:
    get:
      operationId: ready
      tags:
      - operations
      summary: Check that the database accepts writes
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /metrics:
    get:
      operationId: get_metrics
      tags:
      - operations
      summary: Get Prometheus metrics
      security:
      - key:
        - read
      - {}
      responses:
        '200':
          description: OK
          content:
            text/plain:
              schema:
                type: string
        '401':
          description: Unauthorized
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '403':
          description: Forbidden
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
        '503':
          description: Service Unavailable
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
  /openapi.yaml:
    get:
      operationId: get_openapi
      tags:
      - operations
      summary: Get this description of the API
      responses:
        '200':
          description: OK
          content:
            application/yaml:
              schema:
                type: object
        '422':
          description: Unprocessable Content
          content:
            application/problem+json:
              schema:
                $ref: '#/components/schemas/Problem'
components:
  schemas:
    Alias:
      additionalProperties: false
      properties:
        name:
          type: string
        alias:
          type: string
        version:
          type: integer
        model:
          type: string
      required:
      - name
      - alias
      - version
      - model
      title: Alias
      type: object
    Aliases:
      additionalProperties: false
      properties:
        next:
          anyOf:
          - type: string
          - type: 'null'
          description: The URL of the next page, relative to the service.
        items:
          items:
            $ref: '#/components/schemas/Alias'
          type: array
      required:
      - next
      - items
      title: Aliases
      type: object
    Assignment:
      additionalProperties: false
      properties:
        problem:
          $ref: '#/components/schemas/Exercise'
      required:
      - problem
      title: Assignment
      type: object
    Check:
      properties:
        name:
          enum:
          - weights
          - bias
          - status
          - epochs
          - updates
          - history
          - steps
          type: string
        passed:
          type: boolean
        message:
          type: string
        points:
          type: number
        max_points:
          type: number
      required:
      - name
      - passed
      - message
      - points
      - max_points
      title: Check
      type: object
    ClassEvidence:
      properties:
        separable:
          anyOf:
          - type: boolean
          - type: 'null'
          description: Whether weights exist that make no update under the model's options. Null if undecided
            within the compute budget.
        message:
          description: What the result means, and what to try next.
          type: string
        weights:
          anyOf:
          - items:
              type: number
            type: array
          - items:
              items:
                type: number
              type: array
            type: array
          - type: 'null'
          description: A separator for raw inputs (and their products, with `degree`), with the largest
            margin found within the compute budget. With three or more classes, one list per class.
        bias:
          anyOf:
          - type: number
          - items:
              type: number
            type: array
          - type: 'null'
          description: The separator's bias. With `fit_bias=false`, the fixed bias.
        margin:
          anyOf:
          - type: number
          - type: 'null'
          description: 'γ: the minimum `y·score`, divided by the norm of `(bias, weights)`. Measured on
            z-scores with `standardize`. 0 if a row lies on the boundary.'
        radius:
          anyOf:
          - type: number
          - type: 'null'
          description: 'R: the maximum norm of a row `(1, x)`, or of `x` with no bias; √2 times that for
            `argmax`. Measured on z-scores with `standardize`.'
        mistake_bound:
          anyOf:
          - type: number
          - type: 'null'
          description: '(R/γ)²: the maximum number of updates from zero initial weights; for one-vs-rest,
            the sum over the classes. Null for nonzero initial weights or bias, a fixed threshold or a
            margin of 0.'
        rows:
          anyOf:
          - items:
              type: integer
            type: array
          - type: 'null'
          description: Zero-based indices of rows that no weights can all classify correctly.
        coefficients:
          anyOf:
          - items:
              type: number
            type: array
          - type: 'null'
          description: 'A positive `c` for each of `rows`, with `Σ c·y·(1, x) = 0`. With `fit_bias=false`:
            `Σ c·y·x = 0` and `bias·Σ c·y ≤ 0`.'
        label:
          anyOf:
          - type: number
          - type: string
          - type: boolean
          description: The positive class of this one-vs-rest problem.
      required:
      - separable
      - message
      - label
      title: ClassEvidence
      type: object
    Cycle:
      additionalProperties: false
      properties:
        start_epoch:
          description: The first epoch whose end weights recur.
          type: integer
        period:
          type: integer
      required:
      - start_epoch
      - period
      title: Cycle
      type: object
    Data:
      additionalProperties: false
      description: What was read from a file.
      properties:
        rows:
          type: integer
        features:
          type: integer
        label:
          anyOf:
          - type: string
          - type: integer
          - type: 'null'
          description: The label column's name, or its index.
        dropped_rows:
          type: integer
      required:
      - rows
      - features
      - label
      - dropped_rows
      title: Data
      type: object
    Diagnosis:
      properties:
        code:
          enum:
          - tie_rule
          - zero_one_labels
          - flipped_sign
          - one_sided
          - bias_frozen
          - bias_sign
          - bias_per_feature
          - stale_scores
          - restarts
          - step_size
          - stopped_early
          - bias_position
          type: string
        message:
          type: string
        codes:
          items:
            enum:
            - tie_rule
            - zero_one_labels
            - flipped_sign
            - one_sided
            - bias_frozen
            - bias_sign
            - bias_per_feature
            - stale_scores
            - restarts
            - step_size
            - stopped_early
            - bias_position
            type: string
          type: array
      required:
      - code
      - message
      - codes
      title: Diagnosis
      type: object
    EncoderState:
      additionalProperties: false
      description: 'What `standardize` fitted: a feature''s z-score is (value − mean) / scale.'
      properties:
        means:
          items:
            type: number
          type: array
        scales:
          items:
            exclusiveMinimum: 0
            type: number
          type: array
      required:
      - means
      - scales
      title: EncoderState
      type: object
    Epoch:
      additionalProperties: false
      properties:
        epoch:
          description: From 1.
          type: integer
        mistakes:
          type: integer
        weights:
          anyOf:
          - items:
              type: number
            type: array
          - items:
              items:
                type: number
              type: array
            type: array
          description: At the epoch's end.
        bias:
          anyOf:
          - type: number
          - items:
              type: number
            type: array
      required:
      - epoch
      - mistakes
      - weights
      - bias
      title: Epoch
      type: object
    Exercise:
      additionalProperties: false
      properties:
        X:
          items:
            items:
              type: integer
            type: array
          type: array
        y:
          items:
            type: integer
          type: array
        max_epochs:
          default: 5
          type: integer
      required:
      - X
      - y
      title: Exercise
      type: object
    Fault:
      additionalProperties: false
      properties:
        pointer:
          description: A JSON pointer to the field, or `/name` for a parameter.
          type: string
        detail:
          type: string
      required:
      - pointer
      - detail
      title: Fault
      type: object
    Grade:
      anyOf:
      - $ref: '#/components/schemas/Result'
      - $ref: '#/components/schemas/GradescopeResults'
      - $ref: '#/components/schemas/PrairieLearnResults'
      title: Grade
    Grades:
      additionalProperties: false
      properties:
        results:
          description: In the order of `answers`.
          items:
            anyOf:
            - $ref: '#/components/schemas/Result'
            - $ref: '#/components/schemas/GradescopeResults'
            - $ref: '#/components/schemas/PrairieLearnResults'
          type: array
      required:
      - results
      title: Grades
      type: object
    GradescopeResults:
      description: Gradescope's `results.json`. Its score is in points.
      properties:
        score:
          type: number
        output:
          type: string
        tests:
          items:
            $ref: '#/components/schemas/GradescopeTest'
          type: array
        output_format:
          const: text
          default: text
          type: string
        test_output_format:
          const: text
          default: text
          type: string
        test_name_format:
          const: text
          default: text
          type: string
      required:
      - score
      - output
      - tests
      title: GradescopeResults
      type: object
    GradescopeTest:
      properties:
        name:
          type: string
        score:
          type: number
        max_score:
          type: number
        status:
          enum:
          - passed
          - failed
          type: string
        output:
          type: string
      required:
      - name
      - score
      - max_score
      - status
      - output
      title: GradescopeTest
      type: object
    Health:
      additionalProperties: false
      properties:
        status:
          const: ok
          type: string
      required:
      - status
      title: Health
      type: object
    History:
      additionalProperties: false
      properties:
        next:
          anyOf:
          - type: string
          - type: 'null'
          description: The URL of the next page, relative to the service.
        items:
          items:
            $ref: '#/components/schemas/Epoch'
          type: array
      required:
      - next
      - items
      title: History
      type: object
    InferenceError:
      additionalProperties: false
      properties:
        error:
          type: string
      required:
      - error
      title: InferenceError
      type: object
    InferenceRequest:
      examples:
      - inputs:
        - data:
          - 1
          - 1
          - 0
          - 1
          datatype: FP64
          name: X
          shape:
          - 2
          - 2
      properties:
        id:
          anyOf:
          - type: string
          - type: 'null'
        parameters:
          anyOf:
          - $ref: '#/components/schemas/TensorParameters'
          - type: 'null'
        inputs:
          description: One matrix, or one column for each feature name.
          items:
            $ref: '#/components/schemas/InputTensor'
          minItems: 1
          type: array
        outputs:
          anyOf:
          - items:
              $ref: '#/components/schemas/WantedOutput'
            maxItems: 2
            type: array
          - type: 'null'
      required:
      - inputs
      title: InferenceRequest
      type: object
    InferenceResponse:
      additionalProperties: false
      properties:
        model_name:
          type: string
        model_version:
          anyOf:
          - type: string
          - type: 'null'
        id:
          anyOf:
          - type: string
          - type: 'null'
        outputs:
          items:
            $ref: '#/components/schemas/OutputTensor'
          type: array
      required:
      - model_name
      - outputs
      title: InferenceResponse
      type: object
    InputTensor:
      properties:
        name:
          type: string
        shape:
          items:
            minimum: 0
            type: integer
          maxItems: 2
          minItems: 1
          type: array
        datatype:
          enum:
          - BOOL
          - UINT8
          - UINT16
          - UINT32
          - UINT64
          - INT8
          - INT16
          - INT32
          - INT64
          - FP16
          - BF16
          - FP32
          - FP64
          type: string
        parameters:
          anyOf:
          - $ref: '#/components/schemas/TensorParameters'
          - type: 'null'
        data:
          description: Row by row, flat or nested. Absent when binary.
      required:
      - name
      - shape
      - datatype
      title: InputTensor
      type: object
    Liveness:
      additionalProperties: false
      properties:
        live:
          type: boolean
      required:
      - live
      title: Liveness
      type: object
    Model:
      additionalProperties: false
      examples:
      - arithmetic: exact
        bias: -3
        classes:
        - 0
        - 1
        created_at: '2027-01-04T16:00:00Z'
        cycle: null
        epochs: 6
        feature_names: null
        id: 065a1f0c2b3d4e9f8a7b6c5d4e3f2a1b
        message: 'Converged after 11 updates: epoch 6 made no mistake.'
        name: null
        options:
          learning_rate: 1
          max_epochs: 1000
          tie: positive
        separable: true
        state: finished
        status: converged
        train_seconds: 0.0001
        training_errors: 0
        updates: 11
        version: null
        weights:
        - 2
        - 1
      properties:
        id:
          anyOf:
          - type: string
          - type: 'null'
          description: Null with `save=false`.
        name:
          anyOf:
          - type: string
          - type: 'null'
        version:
          anyOf:
          - type: integer
          - type: 'null'
        created_at:
          format: date-time
          type: string
        state:
          enum:
          - queued
          - running
          - finished
          - failed
          - cancelled
          type: string
        status:
          anyOf:
          - enum:
            - converged
            - oscillating
            type: string
          - type: 'null'
          description: Converged if the last weights make no update.
        message:
          anyOf:
          - type: string
          - type: 'null'
        weights:
          anyOf:
          - items:
              type: number
            type: array
          - items:
              items:
                type: number
              type: array
            type: array
          - type: 'null'
        bias:
          anyOf:
          - type: number
          - items:
              type: number
            type: array
          - type: 'null'
        classes:
          items:
            anyOf:
            - type: number
            - type: string
            - type: boolean
          type: array
        feature_names:
          anyOf:
          - items:
              type: string
            type: array
          - type: 'null'
        epochs:
          anyOf:
          - type: integer
          - type: 'null'
        updates:
          anyOf:
          - type: integer
          - type: 'null'
        training_errors:
          anyOf:
          - type: integer
          - type: 'null'
          description: Rows that the kept weights misclassify.
        train_seconds:
          anyOf:
          - type: number
          - type: 'null'
        cycle:
          anyOf:
          - $ref: '#/components/schemas/Cycle'
          - type: 'null'
        separable:
          anyOf:
          - type: boolean
          - type: 'null'
          description: Null if a bounded search could not decide.
        arithmetic:
          enum:
          - exact
          - float64
          type: string
        options:
          additionalProperties: true
          description: Every option, with its default filled in.
          type: object
        exact_weights:
          anyOf:
          - $ref: '#/components/schemas/WeightFractions'
          - type: 'null'
          description: Of an exact average.
        encoder:
          anyOf:
          - $ref: '#/components/schemas/EncoderState'
          - type: 'null'
          description: Of a standardized model.
        progress:
          anyOf:
          - $ref: '#/components/schemas/Progress'
          - type: 'null'
          description: While queued or running.
        error:
          anyOf:
          - type: string
          - type: 'null'
          description: Why the run failed.
        data:
          anyOf:
          - $ref: '#/components/schemas/Data'
          - type: 'null'
        updates_per_row:
          anyOf:
          - items:
              type: integer
            type: array
          - items:
              items:
                type: integer
              type: array
            type: array
          - type: 'null'
        history:
          anyOf:
          - $ref: '#/components/schemas/History'
          - type: 'null'
        steps:
          anyOf:
          - $ref: '#/components/schemas/Steps'
          - type: 'null'
        separability:
          anyOf:
          - $ref: '#/components/schemas/Separability'
          - type: 'null'
      required:
      - id
      - name
      - version
      - created_at
      - state
      - status
      - message
      - weights
      - bias
      - classes
      - feature_names
      - epochs
      - updates
      - training_errors
      - train_seconds
      - cycle
      - separable
      - arithmetic
      - options
      title: Model
      type: object
    ModelMetadata:
      additionalProperties: false
      properties:
        name:
          type: string
        versions:
          items:
            type: string
          type: array
        platform:
          type: string
        inputs:
          items:
            $ref: '#/components/schemas/TensorMetadata'
          type: array
        outputs:
          items:
            $ref: '#/components/schemas/TensorMetadata'
          type: array
      required:
      - name
      - versions
      - platform
      - inputs
      - outputs
      title: ModelMetadata
      type: object
    Models:
      additionalProperties: false
      properties:
        next:
          anyOf:
          - type: string
          - type: 'null'
          description: The URL of the next page, relative to the service.
        items:
          items:
            $ref: '#/components/schemas/Model'
          type: array
      required:
      - next
      - items
      title: Models
      type: object
    NewModel:
      additionalProperties: false
      examples:
      - bias: -3
        classes:
        - 0
        - 1
        name: and
        weights:
        - 2
        - 1
      properties:
        weights:
          anyOf:
          - items:
              type: number
            type: array
          - items:
              items:
                type: number
              type: array
            type: array
          description: With three classes or more, one list per class.
        bias:
          anyOf:
          - type: number
          - items:
              type: number
            type: array
        classes:
          description: With two, `[negative, positive]`.
          items:
            anyOf:
            - type: number
            - type: string
            - type: boolean
          minItems: 2
          type: array
        feature_names:
          anyOf:
          - items:
              maxLength: 1000
              minLength: 1
              type: string
            type: array
          - type: 'null'
        name:
          anyOf:
          - pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$
            type: string
          - type: 'null'
        arithmetic:
          default: auto
          description: Unless `float64`, weights of up to 15 digits predict exactly.
          enum:
          - auto
          - exact
          - float64
          type: string
        tie:
          anyOf:
          - enum:
            - positive
            - negative
            - mistake
            type: string
          - type: 'null'
          description: By default that of `options`, or `positive`.
        degree:
          anyOf:
          - maximum: 3
            minimum: 1
            type: integer
          - type: 'null'
          description: By default that of `options`, or 1.
        options:
          $ref: '#/components/schemas/_Rule'
          default:
            tie: positive
            degree: 1
          description: As in a model's JSON.
        exact_weights:
          anyOf:
          - $ref: '#/components/schemas/WeightFractions'
          - type: 'null'
          description: As in a model's JSON. Ignored unless it rounds to `weights` and `bias`.
        encoder:
          anyOf:
          - $ref: '#/components/schemas/EncoderState'
          - type: 'null'
          description: As in a model's JSON.
        id:
          description: Ignored, so that a model's own JSON is accepted.
        version:
          description: Ignored, so that a model's own JSON is accepted.
        created_at:
          description: Ignored, so that a model's own JSON is accepted.
        state:
          description: Ignored, so that a model's own JSON is accepted.
        status:
          description: Ignored, so that a model's own JSON is accepted.
        message:
          description: Ignored, so that a model's own JSON is accepted.
        epochs:
          description: Ignored, so that a model's own JSON is accepted.
        updates:
          description: Ignored, so that a model's own JSON is accepted.
        training_errors:
          description: Ignored, so that a model's own JSON is accepted.
        train_seconds:
          description: Ignored, so that a model's own JSON is accepted.
        cycle:
          description: Ignored, so that a model's own JSON is accepted.
        separable:
          description: Ignored, so that a model's own JSON is accepted.
        progress:
          description: Ignored, so that a model's own JSON is accepted.
        error:
          description: Ignored, so that a model's own JSON is accepted.
        data:
          description: Ignored, so that a model's own JSON is accepted.
        updates_per_row:
          description: Ignored, so that a model's own JSON is accepted.
        history:
          description: Ignored, so that a model's own JSON is accepted.
        steps:
          description: Ignored, so that a model's own JSON is accepted.
        separability:
          description: Ignored, so that a model's own JSON is accepted.
      required:
      - weights
      - bias
      - classes
      title: NewModel
      type: object
    OutputTensor:
      additionalProperties: false
      properties:
        name:
          type: string
        datatype:
          type: string
        shape:
          items:
            type: integer
          type: array
        parameters:
          anyOf:
          - additionalProperties:
              type: integer
            type: object
          - type: 'null'
        data:
          anyOf:
          - items: {}
            type: array
          - type: 'null'
      required:
      - name
      - datatype
      - shape
      title: OutputTensor
      type: object
    PrairieLearnResults:
      description: PrairieLearn's `results.json`. Its score is from 0 to 1.
      properties:
        score:
          type: number
        message:
          type: string
        tests:
          items:
            $ref: '#/components/schemas/PrairieLearnTest'
          type: array
        gradable:
          default: true
          type: boolean
      required:
      - score
      - message
      - tests
      title: PrairieLearnResults
      type: object
    PrairieLearnTest:
      properties:
        name:
          type: string
        points:
          type: number
        max_points:
          type: number
        message:
          type: string
      required:
      - name
      - points
      - max_points
      - message
      title: PrairieLearnTest
      type: object
    Predict:
      additionalProperties: false
      examples:
      - X:
        - - 1
          - 1
        - - 0
          - 1
        model: and
      properties:
        model:
          description: An id, `name`, `name:3` or `name@alias`.
          type: string
        explain:
          default: false
          description: Adds `angles` and `distances`.
          type: boolean
        X:
          anyOf:
          - items:
              items:
                type: number
              minItems: 1
              type: array
            minItems: 1
            type: array
          - items:
              type: object
            minItems: 1
            type: array
          - items:
              type: number
            minItems: 1
            type: array
          description: Rows, or one row as a flat list. Objects match by name.
        y:
          anyOf:
          - items:
              anyOf:
              - type: number
              - type: string
              - type: boolean
            minItems: 1
            type: array
          - type: 'null'
          description: True labels. Adds `accuracy` and `confusion`.
      required:
      - model
      - X
      title: Predict
      type: object
    Predictions:
      additionalProperties: false
      examples:
      - model: 065a1f0c2b3d4e9f8a7b6c5d4e3f2a1b
        predictions:
        - 1
        scores:
        - 0
      properties:
        model:
          description: The id of the model that predicted.
          type: string
        predictions:
          items:
            anyOf:
            - type: number
            - type: string
            - type: boolean
          type: array
        scores:
          items:
            anyOf:
            - type: number
            - items:
                type: number
              type: array
          type: array
        angles:
          anyOf:
          - items:
              anyOf:
              - type: number
              - items:
                  anyOf:
                  - type: number
                  - type: 'null'
                type: array
              - type: 'null'
            type: array
          - type: 'null'
          description: Degrees from (b, w) to (1, x).
        distances:
          anyOf:
          - items:
              anyOf:
              - type: number
              - items:
                  anyOf:
                  - type: number
                  - type: 'null'
                type: array
              - type: 'null'
            type: array
          - type: 'null'
          description: Signed, to the boundary.
        accuracy:
          anyOf:
          - type: number
          - type: 'null'
        classes:
          anyOf:
          - items:
              anyOf:
              - type: number
              - type: string
              - type: boolean
            type: array
          - type: 'null'
          description: The order of `confusion`.
        confusion:
          anyOf:
          - items:
              items:
                type: integer
              type: array
            type: array
          - type: 'null'
          description: A row for each true class, a column for each predicted one.
        data:
          anyOf:
          - $ref: '#/components/schemas/Data'
          - type: 'null'
      required:
      - model
      - predictions
      - scores
      title: Predictions
      type: object
    Problem:
      additionalProperties: false
      description: An error, as defined by RFC 9457.
      properties:
        title:
          type: string
        status:
          type: integer
        detail:
          type: string
        errors:
          anyOf:
          - items:
              $ref: '#/components/schemas/Fault'
            type: array
          - type: 'null'
      required:
      - title
      - status
      - detail
      title: Problem
      type: object
    Progress:
      additionalProperties: false
      properties:
        epoch:
          type: integer
        max_epochs:
          type: integer
        updates:
          type: integer
        mistakes:
          anyOf:
          - type: integer
          - type: 'null'
          description: In the latest epoch.
      required:
      - epoch
      - max_epochs
      - updates
      - mistakes
      title: Progress
      type: object
    Readiness:
      additionalProperties: false
      properties:
        name:
          type: string
        ready:
          type: boolean
      required:
      - name
      - ready
      title: Readiness
      type: object
    Result:
      properties:
        correct:
          type: boolean
        score:
          type: number
        points:
          type: number
        max_points:
          type: number
        checks:
          items:
            $ref: '#/components/schemas/Check'
          type: array
        first_wrong_step:
          anyOf:
          - type: integer
          - type: 'null'
        diagnosis:
          anyOf:
          - $ref: '#/components/schemas/Diagnosis'
          - type: 'null'
      required:
      - correct
      - score
      - points
      - max_points
      - checks
      - first_wrong_step
      - diagnosis
      title: Result
      type: object
    Separability:
      properties:
        separable:
          anyOf:
          - type: boolean
          - type: 'null'
          description: Whether weights exist that make no update under the model's options. Null if undecided
            within the compute budget.
        message:
          description: What the result means, and what to try next.
          type: string
        weights:
          anyOf:
          - items:
              type: number
            type: array
          - items:
              items:
                type: number
              type: array
            type: array
          - type: 'null'
          description: A separator for raw inputs (and their products, with `degree`), with the largest
            margin found within the compute budget. With three or more classes, one list per class.
        bias:
          anyOf:
          - type: number
          - items:
              type: number
            type: array
          - type: 'null'
          description: The separator's bias. With `fit_bias=false`, the fixed bias.
        margin:
          anyOf:
          - type: number
          - type: 'null'
          description: 'γ: the minimum `y·score`, divided by the norm of `(bias, weights)`. Measured on
            z-scores with `standardize`. 0 if a row lies on the boundary.'
        radius:
          anyOf:
          - type: number
          - type: 'null'
          description: 'R: the maximum norm of a row `(1, x)`, or of `x` with no bias; √2 times that for
            `argmax`. Measured on z-scores with `standardize`.'
        mistake_bound:
          anyOf:
          - type: number
          - type: 'null'
          description: '(R/γ)²: the maximum number of updates from zero initial weights; for one-vs-rest,
            the sum over the classes. Null for nonzero initial weights or bias, a fixed threshold or a
            margin of 0.'
        rows:
          anyOf:
          - items:
              type: integer
            type: array
          - type: 'null'
          description: Zero-based indices of rows that no weights can all classify correctly.
        coefficients:
          anyOf:
          - items:
              type: number
            type: array
          - type: 'null'
          description: 'A positive `c` for each of `rows`, with `Σ c·y·(1, x) = 0`. With `fit_bias=false`:
            `Σ c·y·x = 0` and `bias·Σ c·y ≤ 0`.'
        rivals:
          anyOf:
          - items:
              anyOf:
              - type: number
              - type: string
              - type: boolean
            type: array
          - type: 'null'
          description: For `argmax`, a competing class for each of `rows`. The row counts with `y = 1`
            for its own class and `y = -1` for this one, and every class's sum is 0.
        per_class:
          anyOf:
          - items:
              $ref: '#/components/schemas/ClassEvidence'
            type: array
          - type: 'null'
          description: For one-vs-rest, each class's result, in the order of `classes`.
      required:
      - separable
      - message
      title: Separability
      type: object
    ServerMetadata:
      additionalProperties: false
      properties:
        name:
          type: string
        version:
          type: string
        extensions:
          items:
            type: string
          type: array
      required:
      - name
      - version
      - extensions
      title: ServerMetadata
      type: object
    ServerReadiness:
      additionalProperties: false
      properties:
        live:
          type: boolean
        ready:
          type: boolean
      required:
      - live
      - ready
      title: ServerReadiness
      type: object
    Step:
      additionalProperties: false
      properties:
        step:
          description: Counts the run's visits, from 1.
          type: integer
        epoch:
          type: integer
        row:
          description: From 0.
          type: integer
        x:
          description: The row, with its products if `degree` is above 1.
          items:
            type: number
          type: array
        label:
          anyOf:
          - type: number
          - type: string
          - type: boolean
        score:
          anyOf:
          - type: number
          - items:
              type: number
            type: array
        prediction:
          anyOf:
          - type: number
          - type: string
          - type: boolean
        updated:
          type: boolean
        weights:
          anyOf:
          - items:
              type: number
            type: array
          - items:
              items:
                type: number
              type: array
            type: array
          description: After the visit.
        bias:
          anyOf:
          - type: number
          - items:
              type: number
            type: array
        score_after:
          anyOf:
          - type: number
          - items:
              type: number
            type: array
        angle:
          anyOf:
          - type: number
          - items:
              anyOf:
              - type: number
              - type: 'null'
            type: array
          - type: 'null'
          description: Degrees between (b, w) and (1, x); null if zero.
        angle_after:
          anyOf:
          - type: number
          - items:
              anyOf:
              - type: number
              - type: 'null'
            type: array
          - type: 'null'
      required:
      - step
      - epoch
      - row
      - x
      - label
      - score
      - prediction
      - updated
      - weights
      - bias
      - score_after
      - angle
      - angle_after
      title: Step
      type: object
    Steps:
      additionalProperties: false
      properties:
        next:
          anyOf:
          - type: string
          - type: 'null'
          description: The URL of the next page, relative to the service.
        items:
          items:
            $ref: '#/components/schemas/Step'
          type: array
      required:
      - next
      - items
      title: Steps
      type: object
    Submission:
      additionalProperties: false
      examples:
      - answer:
          bias: -3
          weights:
          - 2
          - 1
        problem:
          X:
          - - 0
            - 0
          - - 0
            - 1
          - - 1
            - 0
          - - 1
            - 1
          y:
          - 0
          - 0
          - 0
          - 1
      properties:
        accept:
          default: same_run
          description: '`same_run`: the perceptron rule''s run, in exact or float64 arithmetic. `any_separator`:
            any weights that classify every row correctly.'
          enum:
          - same_run
          - any_separator
          type: string
        require:
          default:
          - weights
          - bias
          description: The parts that an answer must contain.
          items:
            enum:
            - weights
            - bias
            - status
            - epochs
            - updates
            - history
            - steps
            type: string
          minItems: 1
          type: array
        points:
          additionalProperties:
            maximum: 1000000
            minimum: 0
            type: number
          default: {}
          description: Points per check; 1 by default. A part with nonzero points is required.
          propertyNames:
            enum:
            - weights
            - bias
            - status
            - epochs
            - updates
            - history
            - steps
          type: object
        tolerance:
          anyOf:
          - minimum: 0
            type: number
          - type: 'null'
          description: The maximum absolute error of a weight or bias. By default 1e-6, or a quarter of
            an update if that is smaller.
        reveal:
          default: false
          description: Whether feedback shows the expected values.
          type: boolean
        problem:
          anyOf:
          - $ref: '#/components/schemas/Train'
          - type: 'null'
          description: The problem. Send this or `model`.
        model:
          anyOf:
          - type: string
          - type: 'null'
          description: A stored run whose problem to grade against.
        answer:
          description: An object with any of `weights`, `bias`, `status`, `epochs`, `updates`, `history`
            and `steps`. A malformed part fails its own check. Send this or `answers`.
        answers:
          anyOf:
          - items: {}
            type: array
          - type: 'null'
          description: Many answers, to get `results`.
      title: Submission
      type: object
    TensorMetadata:
      additionalProperties: false
      properties:
        name:
          type: string
        datatype:
          type: string
        shape:
          items:
            type: integer
          type: array
      required:
      - name
      - datatype
      - shape
      title: TensorMetadata
      type: object
    TensorParameters:
      properties:
        binary_data_size:
          anyOf:
          - minimum: 0
            type: integer
          - type: 'null'
        binary_data:
          anyOf:
          - type: boolean
          - type: 'null'
        binary_data_output:
          anyOf:
          - type: boolean
          - type: 'null'
      title: TensorParameters
      type: object
    Train:
      additionalProperties: false
      examples:
      - X:
        - - 0
          - 0
        - - 0
          - 1
        - - 1
          - 0
        - - 1
          - 1
        y:
        - 0
        - 0
        - 0
        - 1
      - X:
        - - 0
          - 0
        - - 0
          - 1
        - - 1
          - 0
        - - 1
          - 1
        max_epochs: 50
        name: xor
        y:
        - 0
        - 1
        - 1
        - 0
      properties:
        max_epochs:
          default: 1000
          description: The maximum number of passes over the rows.
          maximum: 1000000
          minimum: 1
          type: integer
        learning_rate:
          description: The rate η. By default 1.0.
          exclusiveMinimum: 0
          maximum: 1
          type: number
        tie:
          description: What a score of exactly 0 means. `mistake` always updates in training, and predicts
            the positive class afterwards. By default "positive".
          enum:
          - positive
          - negative
          - mistake
          type: string
        fit_bias:
          description: False leaves the bias at `initial_bias`, where it still counts. By default true.
          type: boolean
        arithmetic:
          description: '`auto` is `exact` whenever the numbers are short enough decimals. By default "auto".'
          enum:
          - auto
          - exact
          - float64
          type: string
        order:
          anyOf:
          - const: shuffle
            type: string
          - items:
              type: integer
            type: array
          - type: 'null'
          description: Row indices from 0 (every row, repeats allowed), or `shuffle` for a new order each
            epoch. By default, the order of the rows.
        seed:
          default: 0
          description: Determines the orders of `shuffle`.
          exclusiveMaximum: 9007199254740992
          minimum: 0
          type: integer
        update:
          description: '`error` multiplies the step by the distance between the two labels. By default
            "sign".'
          enum:
          - sign
          - error
          type: string
        keep:
          default: last
          description: '`best`: of the weights at each epoch''s end, those with the fewest training errors.
            `average`: the mean over all steps.'
          enum:
          - last
          - best
          - average
          type: string
        multiclass:
          description: How three classes or more are learned. By default "one_vs_rest".
          enum:
          - one_vs_rest
          - argmax
          type: string
        initial_weights:
          anyOf:
          - items:
              type: number
            type: array
          - items:
              items:
                type: number
              type: array
            type: array
          - type: 'null'
          description: Zeros by default. With three classes or more, one list per class.
        initial_bias:
          anyOf:
          - type: number
          - items:
              type: number
            type: array
          description: With three classes or more, one number for all or one per class. By default 0.0.
        classes:
          anyOf:
          - items:
              anyOf:
              - type: number
              - type: string
              - type: boolean
            minItems: 2
            type: array
          - type: 'null'
          description: With two, `[negative, positive]`. By default the labels, sorted.
        feature_names:
          anyOf:
          - items:
              maxLength: 1000
              minLength: 1
              type: string
            type: array
          - type: 'null'
          description: One name per column.
        degree:
          description: 2 or 3 adds products of features. By default 1.
          maximum: 3
          minimum: 1
          type: integer
        standardize:
          description: Train on z-scores. The weights are reported for raw inputs. By default false.
          type: boolean
        name:
          anyOf:
          - pattern: ^[A-Za-z0-9][A-Za-z0-9_.-]{0,63}$
            type: string
          - type: 'null'
          description: Makes the model this name's next version.
        initial_model:
          anyOf:
          - type: string
          - type: 'null'
          description: A stored model to continue from, with its classes, encoder and rule.
        include:
          anyOf:
          - items:
              enum:
              - history
              - steps
              - updates_per_row
              - separability
              type: string
            maxItems: 4
            type: array
          - type: 'null'
          description: Extra fields for the response.
        save:
          default: true
          description: False returns a short run's result and stores nothing.
          type: boolean
        X:
          anyOf:
          - items:
              items:
                type: number
              minItems: 1
              type: array
            minItems: 1
            type: array
          - items:
              additionalProperties:
                type: number
              minProperties: 1
              type: object
            minItems: 1
            type: array
          description: Rows of numbers, or objects keyed by feature name.
        y:
          description: 'One label per row: all numbers, all strings or all booleans.'
          items:
            anyOf:
            - type: number
            - type: string
            - type: boolean
          minItems: 1
          type: array
      required:
      - X
      - y
      title: Train
      type: object
    WantedOutput:
      properties:
        name:
          enum:
          - predictions
          - scores
          type: string
        parameters:
          anyOf:
          - $ref: '#/components/schemas/TensorParameters'
          - type: 'null'
      required:
      - name
      title: WantedOutput
      type: object
    WeightFractions:
      additionalProperties: false
      description: The exact value of averaged weights, which `weights` and `bias` round.
      properties:
        numerators:
          description: One list of integers per weight vector, with its bias last.
          items:
            items:
              pattern: ^-?[0-9]{1,30}$
              type: string
            type: array
          type: array
        denominator:
          pattern: ^[1-9][0-9]{0,39}$
          type: string
      required:
      - numerators
      - denominator
      title: WeightFractions
      type: object
    _Rule:
      properties:
        tie:
          default: positive
          enum:
          - positive
          - negative
          - mistake
          type: string
        degree:
          default: 1
          maximum: 3
          minimum: 1
          type: integer
      title: _Rule
      type: object
  securitySchemes:
    key:
      type: http
      scheme: bearer
