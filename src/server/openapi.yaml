openapi: 3.1.0
info:
  title: wherein
  version: "0.1"
  license: { name: Apache-2.0, identifier: Apache-2.0 }
  description: |
    The API of `wherein serve`. Results have the shapes that the command line prints with `--json`.
    A box is `[x0, y0, x1, y1]` in pixels of the upright photo, unless it says otherwise.
    A JSON body may be 64 KiB, an address 32 KiB, and a word 500 bytes.
servers: [{ url: / }]
security: [{}, { token: [] }]

paths:
  /api/search:
    get:
      operationId: search
      summary: Photos that match a query, best first
      parameters:
        - { name: q, in: query, required: true, schema: { type: string }, description: At most 8000 bytes. Empty text lists every photo. }
        - { name: limit, in: query, schema: { $ref: "#/components/schemas/Limit", default: 20 } }
        - $ref: "#/components/parameters/offset"
        - { name: ranking, in: query, schema: { enum: [layout, paper], default: layout } }
      responses:
        "200": { description: A page of hits, content: { application/json: { schema: { $ref: "#/components/schemas/SearchResult" } } } }
        default: { $ref: "#/components/responses/Error" }

  /api/completions:
    get:
      operationId: complete
      summary: Ways to finish the last word of a query
      parameters:
        - { name: q, in: query, schema: { type: string } }
        - { name: limit, in: query, schema: { $ref: "#/components/schemas/Limit", default: 10 } }
      responses:
        "200":
          description: The library's words, commonest first, then the query language's
          content:
            application/json:
              schema:
                type: object
                required: [completions]
                properties: { completions: { type: array, items: { $ref: "#/components/schemas/Completion" } } }
        default: { $ref: "#/components/responses/Error" }

  /api/rare:
    get:
      operationId: rare
      summary: Photos whose layout breaks the collection's habits
      parameters:
        - $ref: "#/components/parameters/word"
        - { name: limit, in: query, schema: { $ref: "#/components/schemas/Limit", default: 20 } }
      responses:
        "200":
          description: Rarest first
          content:
            application/json:
              schema:
                type: object
                required: [layouts]
                properties: { layouts: { type: array, items: { $ref: "#/components/schemas/RareLayout" } } }
        default: { $ref: "#/components/responses/Error" }

  /api/layout:
    post:
      operationId: layout
      summary: Turns boxes on a picture, or on a blank canvas, into a query for /api/search
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/LayoutRequest" } } }
      responses:
        "200": { description: The query, content: { application/json: { schema: { $ref: "#/components/schemas/LayoutQuery" } } } }
        default: { $ref: "#/components/responses/Error" }

  /api/examples:
    post:
      operationId: addExample
      summary: Finds the objects of a picture from outside the library
      description: The picture is not stored. The last 32 are held in memory.
      requestBody:
        required: true
        description: The file's bytes, at most 100 MiB
        content: { application/octet-stream: {} }
      responses:
        "200": { $ref: "#/components/responses/Example" }
        default: { $ref: "#/components/responses/Error" }

  /api/examples/{key}:
    get:
      operationId: example
      summary: An example that was sent earlier
      parameters: [{ $ref: "#/components/parameters/key" }]
      responses:
        "200": { $ref: "#/components/responses/Example" }
        default: { $ref: "#/components/responses/Error" }

  /api/examples/{key}/picture:
    get:
      operationId: examplePicture
      summary: That example, upright and at most 1280 pixels long
      parameters: [{ $ref: "#/components/parameters/key" }]
      responses:
        "200": { $ref: "#/components/responses/Jpeg" }
        default: { $ref: "#/components/responses/Error" }

  /api/photos/{id}:
    get:
      operationId: photo
      summary: One photo's keywords, objects, evidence and corrections
      parameters:
        - $ref: "#/components/parameters/photo"
        - { name: evidence, in: query, schema: { enum: [0, 1], default: 1 } }
      responses:
        "200": { description: The photo, content: { application/json: { schema: { $ref: "#/components/schemas/Photo" } } } }
        default: { $ref: "#/components/responses/Error" }

  /api/photos/{id}/thumbnail:
    get:
      operationId: thumbnail
      summary: The photo at most 384 pixels long, even while its drive is offline
      parameters: [{ $ref: "#/components/parameters/photo" }]
      responses:
        "200": { $ref: "#/components/responses/Jpeg" }
        "304": { $ref: "#/components/responses/Unchanged" }
        default: { $ref: "#/components/responses/Error" }

  /api/photos/{id}/picture:
    get:
      operationId: picture
      summary: The photo or a part of it, upright and in sRGB; from the thumbnail while its drive is offline
      parameters:
        - $ref: "#/components/parameters/photo"
        - { name: side, in: query, schema: { type: integer, minimum: 16, maximum: 4096, default: 1600 }, description: About the longest side wanted. Nothing is enlarged. }
        - { name: box, in: query, explode: false, schema: { $ref: "#/components/schemas/Box" } }
      responses:
        "200": { $ref: "#/components/responses/Jpeg" }
        "304": { $ref: "#/components/responses/Unchanged" }
        default: { $ref: "#/components/responses/Error" }

  /api/photos/{id}/original:
    get:
      operationId: original
      summary: The photo's file, as an attachment
      parameters: [{ $ref: "#/components/parameters/photo" }]
      responses:
        "200": { description: The file, content: { application/octet-stream: {} } }
        "206": { description: The range that was asked for, content: { application/octet-stream: {} } }
        default: { $ref: "#/components/responses/Error" }

  /api/corrections:
    post:
      operationId: correct
      summary: Names a part of a photo, or says that a word is wrong there
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/CorrectionRequest" } } }
      responses:
        "200": { $ref: "#/components/responses/Correction" }
        default: { $ref: "#/components/responses/Error" }

  /api/corrections/{id}:
    delete:
      operationId: undoCorrection
      summary: Takes a correction back
      parameters: [{ name: id, in: path, required: true, schema: { type: string } }]
      responses:
        "200": { $ref: "#/components/responses/Correction" }
        default: { $ref: "#/components/responses/Error" }

  /api/words:
    get:
      operationId: words
      summary: Every keyword, label and guessed word
      responses:
        "200":
          description: Commonest first
          content:
            application/json:
              schema:
                type: object
                required: [words]
                properties: { words: { type: array, items: { $ref: "#/components/schemas/Word" } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      operationId: changeWord
      summary: Sets a word's kind, synonym or description
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/WordChange" } } }
      responses:
        "200": { description: The word's settings now, content: { application/json: { schema: { $ref: "#/components/schemas/WordSetting" } } } }
        default: { $ref: "#/components/responses/Error" }

  /api/review:
    get:
      operationId: review
      summary: The objects that have a word, least sure first
      parameters:
        - { name: word, in: query, required: true, schema: { type: string } }
        - { name: limit, in: query, schema: { $ref: "#/components/schemas/Limit", default: 100 } }
        - $ref: "#/components/parameters/offset"
      responses:
        "200":
          description: A page of objects
          content:
            application/json:
              schema:
                type: object
                required: [total, objects]
                properties:
                  total: { type: integer }
                  objects: { type: array, items: { $ref: "#/components/schemas/WordObject" } }
        default: { $ref: "#/components/responses/Error" }

  /api/mistakes:
    get:
      operationId: mistakes
      summary: Keywords for things that their photos do not seem to show
      parameters:
        - $ref: "#/components/parameters/word"
        - { name: limit, in: query, schema: { $ref: "#/components/schemas/Limit", default: 100 } }
      responses:
        "200":
          description: Surest first
          content:
            application/json:
              schema:
                type: object
                required: [mistakes]
                properties: { mistakes: { type: array, items: { $ref: "#/components/schemas/Mistake" } } }
        default: { $ref: "#/components/responses/Error" }

  /api/downloads:
    post:
      operationId: prepareDownload
      summary: Prepares some photos as a zip, a CSV or a data set
      requestBody:
        required: true
        content: { application/json: { schema: { $ref: "#/components/schemas/DownloadRequest" } } }
      responses:
        "200": { description: Where to fetch it, content: { application/json: { schema: { $ref: "#/components/schemas/Download" } } } }
        default: { $ref: "#/components/responses/Error" }

  /api/downloads/{key}:
    get:
      operationId: download
      summary: Streams a prepared download, once
      parameters: [{ $ref: "#/components/parameters/key" }]
      responses:
        "200": { description: An attachment, content: { application/zip: {}, text/csv: {} } }
        default: { $ref: "#/components/responses/Error" }

  /api/status:
    get:
      operationId: status
      summary: Counts, indexing progress, offline folders and skipped files
      responses:
        "200": { description: The library now, content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } } }
        default: { $ref: "#/components/responses/Error" }

  /api/about:
    get:
      operationId: about
      summary: What does not change while the server runs
      responses:
        "200": { description: The server, content: { application/json: { schema: { $ref: "#/components/schemas/About" } } } }
        default: { $ref: "#/components/responses/Error" }

  /api/openapi.yaml:
    get:
      operationId: openApi
      summary: This file
      responses:
        "200": { description: OpenAPI 3.1, content: { application/yaml: {} } }
        "304": { $ref: "#/components/responses/Unchanged" }
        default: { $ref: "#/components/responses/Error" }

components:
  securitySchemes:
    token: { type: http, scheme: bearer, description: Needed when the printed address has a token. }

  parameters:
    photo: { name: id, in: path, required: true, schema: { $ref: "#/components/schemas/PhotoId" } }
    key: { name: key, in: path, required: true, schema: { type: string } }
    offset: { name: offset, in: query, schema: { type: integer, minimum: 0, maximum: 100000, default: 0 } }
    word: { name: word, in: query, schema: { type: string }, description: Only those with this word. }

  responses:
    Error:
      description: >
        400 for a wrong request, 401 without the token, 403 for another site or host name, 404 for what the library
        lacks, 413 and 414 past a limit, 500 for a failure.
      content: { application/json: { schema: { $ref: "#/components/schemas/Error" } } }
    Unchanged: { description: The client's copy is current (If-None-Match) }
    Jpeg: { description: A picture, content: { image/jpeg: {} } }
    Example: { description: The example, content: { application/json: { schema: { $ref: "#/components/schemas/Example" } } } }
    Correction: { description: The correction, content: { application/json: { schema: { $ref: "#/components/schemas/Correction" } } } }

  schemas:
    PhotoId: { type: integer, minimum: 0, maximum: 4294967295 }
    Limit: { type: integer, minimum: 1, maximum: 1000 }
    Share: { type: number, minimum: 0, maximum: 1 }
    Texts: { type: array, items: { type: string } }
    Source: { enum: [keyword, guessed, imported, corrected] }
    Kind: { enum: [thing, stuff, invisible] }
    Box:
      type: array
      prefixItems: [{ type: number }, { type: number }, { type: number }, { type: number }]
      minItems: 4
      maxItems: 4

    Error:
      type: object
      required: [error]
      properties:
        error: { type: string }
        position: { type: integer, description: "Where a query went wrong, in bytes" }
        length: { type: integer }
        suggestion: { type: string, description: "The query with a likely typo mended, or empty" }

    SearchResult:
      type: object
      required: [query, hits, more, waiting, notes]
      properties:
        query: { $ref: "#/components/schemas/Query" }
        hits: { type: array, items: { $ref: "#/components/schemas/Hit" } }
        more: { type: boolean, description: Whether a further page has hits }
        waiting: { type: integer, description: Photos that may match but are not indexed in full yet }
        notes: { $ref: "#/components/schemas/Texts" }

    Query:
      type: object
      description: The query as it was understood
      required: [text, parts, things, relations, filters]
      properties:
        text: { type: string }
        parts:
          type: array
          description: Its clauses. Any of them, joined by commas, are a query.
          items:
            type: object
            required: [kind, text, things]
            properties:
              kind: { enum: [thing, relation, absence, filter] }
              text: { type: string }
              things: { type: array, items: { type: integer } }
        things:
          type: array
          items:
            type: object
            required: [words, attributes, places, box, least, most, absent, whole_photo]
            properties:
              words: { $ref: "#/components/schemas/Texts" }
              attributes: { $ref: "#/components/schemas/Texts" }
              places: { $ref: "#/components/schemas/Texts" }
              box: { description: In fractions of the frame, oneOf: [{ $ref: "#/components/schemas/Box" }, { type: "null" }] }
              least: { type: integer }
              most: { type: [integer, "null"] }
              absent: { type: boolean }
              whole_photo: { type: boolean }
        relations:
          type: array
          items:
            type: object
            required: [subject, relation, objects, negated]
            properties:
              subject: { type: integer }
              relation: { type: string }
              objects: { type: array, items: { type: integer } }
              negated: { type: boolean }
        filters: { $ref: "#/components/schemas/Texts" }

    Hit:
      type: object
      required: [id, path, score, partial, unmet, matches, width, height, caption, credit, has_file]
      properties:
        id: { $ref: "#/components/schemas/PhotoId" }
        path: { type: string }
        score: { type: number }
        partial: { type: boolean }
        unmet: { $ref: "#/components/schemas/Texts", description: The clauses that a partial match fails }
        matches: { type: array, items: { $ref: "#/components/schemas/Match" } }
        width: { type: integer }
        height: { type: integer }
        caption: { type: string }
        credit: { type: string }
        has_file: { type: boolean, description: False for a photo known only from imported labels }

    Match:
      type: object
      required: [word, box, source, confidence, thing, object]
      properties:
        word: { type: string }
        box: { $ref: "#/components/schemas/Box" }
        source: { $ref: "#/components/schemas/Source" }
        confidence: { $ref: "#/components/schemas/Share" }
        thing: { type: integer, description: A place in the query's things }
        object: { type: [integer, "null"], description: A place in the photo's objects }

    RareLayout:
      allOf:
        - $ref: "#/components/schemas/Hit"
        - type: object
          required: [layout, count, of]
          properties:
            layout: { type: string, description: A query }
            count: { type: integer, description: Photos with this layout }
            of: { type: integer, description: Photos with both of its words }

    Completion:
      type: object
      required: [text, word, photos]
      properties:
        text: { type: string, description: The whole query }
        word: { type: string }
        photos: { type: integer, description: Zero for a word of the query language }

    LayoutRequest:
      type: object
      description: With neither `photo` nor `example`, the picture is a blank canvas of 1 by 1.
      additionalProperties: false
      properties:
        photo: { $ref: "#/components/schemas/PhotoId" }
        example: { type: string, description: A key from /api/examples }
        layout: { enum: [relative, absolute] }
        marks:
          type: array
          description: With none, the picture's main objects
          maxItems: 24
          items: { $ref: "#/components/schemas/Mark" }

    Mark:
      type: object
      description: What is left out is filled in from the picture.
      required: [box]
      additionalProperties: false
      properties:
        box: { $ref: "#/components/schemas/Box" }
        word: { type: string }
        attributes: { type: array, maxItems: 8, items: { type: string } }

    LayoutQuery:
      type: object
      required: [text, marks]
      properties:
        text: { type: string }
        marks:
          type: array
          items:
            type: object
            required: [box, word, attributes]
            properties:
              box: { $ref: "#/components/schemas/Box" }
              word: { type: string }
              attributes: { $ref: "#/components/schemas/Texts" }

    Example:
      type: object
      required: [key, width, height, objects]
      properties:
        key: { type: string }
        width: { type: integer }
        height: { type: integer }
        objects: { type: array, items: { $ref: "#/components/schemas/PhotoObject" } }

    Photo:
      type: object
      required: [id, path, paths, width, height, size_known, has_file, offline, perceived, caption, credit, taken, rating,
                 keywords, keyword_states, objects, corrections]
      properties:
        id: { $ref: "#/components/schemas/PhotoId" }
        path: { type: string }
        paths: { $ref: "#/components/schemas/Texts" }
        width: { type: integer }
        height: { type: integer }
        size_known: { type: boolean }
        has_file: { type: boolean }
        offline: { type: boolean }
        perceived: { type: boolean }
        caption: { type: string }
        credit: { type: string }
        taken: { type: string }
        rating: { type: [integer, "null"] }
        keywords: { $ref: "#/components/schemas/Texts" }
        keyword_states:
          type: array
          items:
            type: object
            required: [word, state, presence]
            properties:
              word: { type: string }
              state: { enum: [waiting, located, not found, invisible] }
              presence: { $ref: "#/components/schemas/Share" }
        objects: { type: array, items: { $ref: "#/components/schemas/PhotoObject" } }
        corrections: { type: array, items: { $ref: "#/components/schemas/Correction" } }

    PhotoObject:
      type: object
      required: [word, box, source, confidence, attributes, aliases, area, outline]
      properties:
        word: { type: string }
        box: { $ref: "#/components/schemas/Box" }
        source: { $ref: "#/components/schemas/Source" }
        confidence: { $ref: "#/components/schemas/Share" }
        attributes: { $ref: "#/components/schemas/Texts" }
        aliases: { $ref: "#/components/schemas/Texts" }
        area: { $ref: "#/components/schemas/Share" }
        evidence:
          type: array
          items:
            type: object
            required: [source, support, detail]
            properties:
              source: { type: string }
              support: { $ref: "#/components/schemas/Share", description: "From 0, against, to 1, for" }
              detail: { type: string }
        outline:
          type: array
          description: Polygons of x, y, x, y..., to be filled by the even-odd rule
          items: { type: array, items: { type: number } }

    CorrectionRequest:
      type: object
      description: The part meant is `object`, else `box`, else the whole photo.
      required: [photo]
      additionalProperties: false
      properties:
        photo: { $ref: "#/components/schemas/PhotoId" }
        object: { type: integer, minimum: 0, description: A place in the photo's objects }
        seen_word: { type: string, description: Refuses the correction if `object` no longer has this word }
        box: { $ref: "#/components/schemas/Box" }
        word: { type: string, description: "The right word or, with `reject`, the wrong one" }
        reject: { type: boolean }

    Correction:
      type: object
      required: [id, photo, path, word, rejected_word, box]
      properties:
        id: { type: string }
        photo: { $ref: "#/components/schemas/PhotoId" }
        path: { type: string }
        word: { type: [string, "null"], description: What is there }
        rejected_word: { type: [string, "null"], description: What is not }
        box: { $ref: "#/components/schemas/Box" }

    Word:
      type: object
      required: [word, kind, photos, located, not_found, guessed, confidence, setting]
      properties:
        word: { type: string }
        kind: { $ref: "#/components/schemas/Kind" }
        photos: { type: integer, description: That have it as a keyword or label }
        located: { type: integer }
        not_found: { type: integer }
        guessed: { type: integer, description: Other photos where it was guessed }
        confidence: { $ref: "#/components/schemas/Share" }
        setting: { $ref: "#/components/schemas/WordSetting" }

    WordSetting:
      type: object
      required: [word, kind, same_as, description]
      properties:
        word: { type: string }
        kind: { oneOf: [{ $ref: "#/components/schemas/Kind" }, { type: "null" }] }
        same_as: { type: string }
        description: { type: string }

    WordChange:
      type: object
      description: Fields that are left out stay as they are. Empty text clears one.
      required: [word]
      additionalProperties: false
      properties:
        word: { type: string }
        kind: { enum: [thing, stuff, invisible, auto] }
        same_as: { type: string }
        description: { type: string }

    WordObject:
      type: object
      required: [photo, path, width, height, object, word, box, source, confidence]
      properties:
        photo: { $ref: "#/components/schemas/PhotoId" }
        path: { type: string }
        width: { type: integer }
        height: { type: integer }
        object: { type: integer }
        word: { type: string }
        box: { $ref: "#/components/schemas/Box" }
        source: { $ref: "#/components/schemas/Source" }
        confidence: { $ref: "#/components/schemas/Share" }

    Mistake:
      type: object
      required: [photo, path, word, presence]
      properties:
        photo: { $ref: "#/components/schemas/PhotoId" }
        path: { type: string }
        word: { type: string }
        presence: { $ref: "#/components/schemas/Share" }

    DownloadRequest:
      type: object
      required: [photos, format]
      additionalProperties: false
      properties:
        photos: { type: array, maxItems: 5000, items: { $ref: "#/components/schemas/PhotoId" } }
        format:
          description: "`originals` is a zip of the files and `list` a CSV of the photos. The others are zips of `wherein export`."
          enum: [originals, list, coco, yolo, yolo-seg, voc, png, crops, csv, xmp]

    Download:
      type: object
      required: [url, name, photos, left_out]
      properties:
        url: { type: string }
        name: { type: string }
        photos: { type: integer }
        left_out:
          type: array
          items:
            type: object
            required: [id, path, reason]
            properties: { id: { $ref: "#/components/schemas/PhotoId" }, path: { type: string }, reason: { type: string } }

    Status:
      type: object
      required: [library, format, indexing, photos, with_keywords, perceived, waiting, unaligned, without_files, files,
                 missing, bytes, thumbnail_bytes, folders, offline, skipped]
      properties:
        library: { type: string }
        format: { type: integer }
        indexing: { type: boolean, description: "Whether `index` is running. Its progress is perceived of perceived + waiting." }
        photos: { type: integer }
        with_keywords: { type: integer }
        perceived: { type: integer }
        waiting: { type: integer }
        unaligned: { type: integer }
        without_files: { type: integer }
        files: { type: integer }
        missing: { type: integer }
        bytes: { type: integer }
        thumbnail_bytes: { type: integer }
        folders: { $ref: "#/components/schemas/Texts" }
        offline:
          type: array
          items: { type: object, required: [path, files], properties: { path: { type: string }, files: { type: integer } } }
        skipped:
          type: array
          items: { type: object, required: [path, reason], properties: { path: { type: string }, reason: { type: string } } }

    About:
      type: object
      required: [version, library, suggestions, attributes, limits]
      properties:
        version: { type: string }
        library: { type: string }
        suggestions: { $ref: "#/components/schemas/Texts", description: Queries to try }
        attributes: { $ref: "#/components/schemas/Texts" }
        limits:
          type: object
          required: [upload_bytes, results, offset, shortlist, marks]
          properties:
            upload_bytes: { type: integer }
            results: { type: integer }
            offset: { type: integer }
            shortlist: { type: integer }
            marks: { type: integer }
