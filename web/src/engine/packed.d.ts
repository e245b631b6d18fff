declare module "virtual:packed-library" {
  const gzipInBase64: string;
  export default gzipInBase64;
}
