import type { components } from "./schema";

type Schemas = components["schemas"];

export type About = Schemas["About"];
export type Box = Schemas["Box"];
export type Completion = Schemas["Completion"];
export type Correction = Schemas["Correction"];
export type CorrectionRequest = Schemas["CorrectionRequest"];
export type Download = Schemas["Download"];
export type DownloadFormat = Schemas["DownloadRequest"]["format"];
export type ErrorBody = Schemas["Error"];
export type Example = Schemas["Example"];
export type Hit = Schemas["Hit"];
export type LayoutQuery = Schemas["LayoutQuery"];
export type LayoutRequest = Schemas["LayoutRequest"];
export type Mark = Schemas["Mark"];
export type Mistake = Schemas["Mistake"];
export type Photo = Schemas["Photo"];
export type PhotoObject = Schemas["PhotoObject"];
export type Query = Schemas["Query"];
export type RareLayout = Schemas["RareLayout"];
export type SearchResult = Schemas["SearchResult"];
export type Status = Schemas["Status"];
export type Word = Schemas["Word"];
export type WordChange = Schemas["WordChange"];
export type WordObject = Schemas["WordObject"];

export type Size = { width: number; height: number };
