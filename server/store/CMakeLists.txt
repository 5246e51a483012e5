gc_library(gc_store LIBS gc_names gc_proto gc_rank gc_likeness gc_files PACKAGES sqlite3 libsodium libzstd jansson)

file(GLOB migrations CONFIGURE_DEPENDS migrations/*.sql)
gc_embed(gc_store store_migrations ${migrations})
