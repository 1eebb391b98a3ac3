wherein_module(scene USES model lexicon)

file(GLOB additions CONFIGURE_DEPENDS *.cmake)
foreach(addition ${additions})
  include(${addition})
endforeach()
