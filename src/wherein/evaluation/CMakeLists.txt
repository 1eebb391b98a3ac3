wherein_module(evaluation USES alignment search)

file(GLOB additions CONFIGURE_DEPENDS *.cmake)
foreach(addition ${additions})
  include(${addition})
endforeach()
