find_package(LibArchive REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)

wherein_module(server USES library LINKS LibArchive::LibArchive OpenSSL::Crypto httplib)
target_compile_definitions(wherein_server PRIVATE WHEREIN_VERSION="${PROJECT_VERSION}")

# The page. Its packages are installed in the build folder, so that a build leaves the source as it was.
find_program(NPM npm REQUIRED)
set(web ${PROJECT_SOURCE_DIR}/web)
set(page ${CMAKE_CURRENT_BINARY_DIR}/page)
set(packages ${page}/node_modules)
file(MAKE_DIRECTORY ${page})
add_custom_command(
  OUTPUT ${page}/licences.txt
  DEPENDS ${web}/package.json ${web}/package-lock.json
  COMMAND ${CMAKE_COMMAND} -E copy ${web}/package.json ${web}/package-lock.json .
  COMMAND ${NPM} ci --omit=dev --loglevel=error --no-audit --no-fund
  COMMAND ${CMAKE_COMMAND} -E cat ${packages}/preact/LICENSE ${packages}/@preact/signals/LICENSE
          ${packages}/lucide/LICENSE ${packages}/@fontsource-variable/inter/LICENSE > licences.txt
  WORKING_DIRECTORY ${page}
  COMMENT "Installing the page's packages")
file(GLOB_RECURSE page_sources CONFIGURE_DEPENDS ${web}/src/*.tsx ${web}/src/*.ts ${web}/src/*.css)
add_custom_command(
  OUTPUT ${page}/page.js ${page}/page.css
  DEPENDS ${page}/licences.txt ${page_sources} ${web}/tsconfig.json
  COMMAND ${CMAKE_COMMAND} -E env NODE_PATH=${packages} ${packages}/.bin/esbuild ${web}/src/main.tsx --bundle --minify
          --format=esm --target=es2023 --loader:.woff2=dataurl --log-level=warning --outfile=${page}/page.js
  COMMENT "Bundling the page")
# One target owns the commands, or each embedding would run them.
add_custom_target(wherein_page DEPENDS ${page}/page.js ${page}/page.css)

wherein_embed(wherein_server PageScript ${page}/page.js)
wherein_embed(wherein_server PageStyle ${page}/page.css)
wherein_embed(wherein_server PageLicences ${page}/licences.txt)
foreach(name PageScript PageStyle PageLicences)
  add_dependencies(embedded_${name} wherein_page)
endforeach()
wherein_embed(wherein_server PageMarkup ${web}/index.html)
wherein_embed(wherein_server PageIcon ${web}/icon.svg)
wherein_embed(wherein_server OpenApi openapi.yaml)
