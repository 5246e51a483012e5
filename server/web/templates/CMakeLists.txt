gc_library(gc_web_templates LIBS gc_os gc_replay PACKAGES jansson)

file(GLOB templates CONFIGURE_DEPENDS *.html *.xml)
gc_embed(gc_web_templates web_templates ${templates} ${PROJECT_SOURCE_DIR}/client/browser/play.html)
