import type * as Api from "./types";

export class ApiError extends Error {
  /** Zero when the server could not be reached. */
  readonly status: number;
  readonly body: Api.ErrorBody;

  constructor(status: number, body: Api.ErrorBody) {
    super(body.error);
    this.status = status;
    this.body = body;
  }
}

async function call<T>(path: string, init?: RequestInit): Promise<T> {
  const response = await fetch(`/api/${path}`, init).catch(() => {
    throw new ApiError(0, { error: "wherein is not answering. Start it again with `wherein serve`." });
  });
  const body = await response.json();
  if (!response.ok) throw new ApiError(response.status, body);
  return body;
}

function get<T>(path: string, parameters: Record<string, string | number> = {}): Promise<T> {
  const query = new URLSearchParams(Object.entries(parameters).map(([name, value]) => [name, String(value)]));
  return call(query.size > 0 ? `${path}?${query}` : path);
}

function post<T>(path: string, body: object): Promise<T> {
  return call(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
}

export const api = {
  about: () => get<Api.About>("about"),
  status: () => get<Api.Status>("status"),

  search: (q: string, offset: number, limit: number) => get<Api.SearchResult>("search", { q, offset, limit }),
  complete: async (q: string, limit: number) =>
    (await get<{ completions: Api.Completion[] }>("completions", { q, limit })).completions,
  rare: async (word: string, limit: number) =>
    (await get<{ layouts: Api.RareLayout[] }>("rare", { word, limit })).layouts,

  addExample: (picture: Blob) => call<Api.Example>("examples", { method: "POST", body: picture }),
  example: (key: string) => get<Api.Example>(`examples/${encodeURIComponent(key)}`),
  layout: (request: Api.LayoutRequest) => post<Api.LayoutQuery>("layout", request),

  photo: (id: number, evidence = false) => get<Api.Photo>(`photos/${id}`, { evidence: Number(evidence) }),
  correct: (request: Api.CorrectionRequest) => post<Api.Correction>("corrections", request),
  undoCorrection: (id: string) => call<Api.Correction>(`corrections/${encodeURIComponent(id)}`, { method: "DELETE" }),

  words: async () => (await get<{ words: Api.Word[] }>("words")).words,
  changeWord: (change: Api.WordChange) => post<unknown>("words", change),
  review: (word: string, offset: number, limit: number) =>
    get<{ total: number; objects: Api.WordObject[] }>("review", { word, offset, limit }),
  mistakes: async (word: string) => (await get<{ mistakes: Api.Mistake[] }>("mistakes", { word })).mistakes,

  prepareDownload: (photos: number[], format: Api.DownloadFormat) =>
    post<Api.Download>("downloads", { photos, format }),
};

export const urls = {
  thumbnail: (id: number) => `/api/photos/${id}/thumbnail`,
  picture: (id: number, side: number) => `/api/photos/${id}/picture?side=${side}`,
  crop: (id: number, side: number, box: Api.Box) => `${urls.picture(id, side)}&box=${box.join(",")}`,
  original: (id: number) => `/api/photos/${id}/original`,
  examplePicture: (key: string) => `/api/examples/${encodeURIComponent(key)}/picture`,
};
