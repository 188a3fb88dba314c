export async function* readTiles(files){ for (const t of files) yield {name:t.name,cols:t.cols,rows:t.rows,georeference:t.georeference,cell_m:t.cell_m,samples:t.heights??t.rgba}; }
